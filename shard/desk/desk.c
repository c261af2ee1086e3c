#include "actors/orders.h"
#include "content/gallery.h"
#include "messages/address.h"
#include "messages/record.h"
#include "shard/desk/job.h"
#include "shard/desk/probes.h"

enum {
    JOBS_MAX = 4096,
    PLACEMENT_CHECK_MS = 50,
};

desk_t *desk_new(const char *address, edition_t *edition, directory_t *directory,
                 const desk_hooks_t *hooks)
{
    desk_t *desk = g_new(desk_t, 1);
    *desk = (desk_t){
        .address = g_strdup(address),
        .edition = edition,
        .world = edition_take(edition),
        .directory = directory,
        .hooks = *hooks,
        .outgoing = postbag_new(),
        .scratch = arena_new(),
        .jobs = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, job_free),
        .alarms = g_sequence_new(NULL),
    };
    hooks->fill_random(&desk->salt, sizeof(desk->salt));
    return desk;
}

void desk_free(desk_t *desk)
{
    g_hash_table_unref(desk->jobs);
    g_sequence_free(desk->alarms);
    lookout_clear(&desk->lookout);
    lectern_clear(&desk->lectern);
    scribe_clear(&desk->scribe);
    world_free(desk->world);
    arena_free(desk->scratch);
    postbag_free(desk->outgoing);
    g_free(desk->address);
    g_free(desk);
}

void desk_post(desk_t *desk, const Warren__Envelope *envelope)
{
    const char *mailbox = directory_route(desk->directory, envelope->to);
    if (mailbox != NULL) {
        postbag_add(desk->outgoing, mailbox, envelope);
    }
}

/* Tickets must not repeat those of another desk, or of this one before a restart. */
static uint64_t first_ticket(const desk_t *desk, int64_t now_ms)
{
    return (address_hash(desk->address) << ORDERS_DESK_SHIFT) +
           ((uint64_t)now_ms << ORDERS_CLOCK_SHIFT);
}

bool desk_want_unplaced_rooms(desk_t *desk)
{
    const Warren__WorldFile *content = world_content(desk->world);
    bool is_any_unplaced = false;
    const char *wanted_zone = NULL;
    for (size_t i = 0; i < content->n_rooms; i++) {
        g_autofree char *address = address_of_room(content->rooms[i]->id);
        uint32_t shard = 0;
        /* One room is enough to have its whole zone placed. */
        if (g_strcmp0(content->rooms[i]->zone, wanted_zone) != 0 &&
            !directory_shard_of(desk->directory, address, &shard)) {
            directory_want(desk->directory, address);
            wanted_zone = content->rooms[i]->zone;
            is_any_unplaced = true;
        }
    }
    return is_any_unplaced;
}

static void start_when_placed(job_t *job)
{
    if (job->order->needs_placements && desk_want_unplaced_rooms(job->desk)) {
        job_pause(job, PLACEMENT_CHECK_MS, start_when_placed,
                  "The rooms cannot be given shards until etcd answers and every shard of the "
                  "world has started.");
    } else {
        job->order->start(job);
    }
}

static void start_job(desk_t *desk, const char *client, const Warren__AdminRequest *request)
{
    desk->tickets = MAX(desk->tickets, first_ticket(desk, desk->now_ms));
    job_t *job = job_new(desk, client, request);
    if (job->order == NULL) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "This server does not know that request.");
    } else if (g_hash_table_size(desk->jobs) > JOBS_MAX) {
        job_fail(job, WARREN__CODE__BUSY, "More than %d admin requests are under way.", JOBS_MAX);
    } else {
        clearance_begin(job, start_when_placed);
    }
}

static job_t *job_with(const desk_t *desk, uint64_t ticket)
{
    return g_hash_table_lookup(desk->jobs, &ticket);
}

static void send_image(desk_t *desk, const Warren__Envelope *query)
{
    GBytes *content = gallery_image(world_gallery(desk->world), query->image_query);
    Warren__Image image = WARREN__IMAGE__INIT;
    image.path = query->image_query;
    if (content != NULL) {
        image.has_content = true;
        image.content.data = (uint8_t *)g_bytes_get_data(content, &image.content.len);
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = query->from;
    envelope.from = desk->address;
    envelope.body_case = WARREN__ENVELOPE__BODY_IMAGE;
    envelope.image = &image;
    desk_post(desk, &envelope);
}

void desk_cut_pause_short(desk_t *desk, uint64_t ticket)
{
    job_t *job = job_with(desk, ticket);
    if (job != NULL && job->resume != NULL) {
        job_resume(job);
    }
}

static void receive(void *self, const parcel_t *parcel, int64_t now_ms)
{
    desk_t *desk = self;
    desk->now_ms = now_ms;
    const Warren__Envelope *envelope = parcel->envelope;
    job_t *job = NULL;
    if (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST) {
        if (!desk_answer_repeat(desk, envelope->from, envelope->admin_request->id)) {
            start_job(desk, envelope->from, envelope->admin_request);
        }
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_LOGGED) {
        scribe_on_logged(desk, envelope->logged);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REPLY) {
        job = job_with(desk, envelope->admin_reply->id);
        if (job != NULL) {
            job_take_reply(job, envelope->from, envelope->admin_reply);
        }
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_IMAGE_QUERY) {
        send_image(desk, envelope);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_PROBE) {
        job = job_with(desk, envelope->probe->ticket);
        if (job != NULL) {
            probes_on_return(job, envelope->from, envelope->probe);
        }
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_FOUND) {
        job = job_with(desk, envelope->found->ticket);
        if (job != NULL && job_tick_off(job, envelope->from)) {
            search_on_found(job, envelope->found);
        }
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_LOGIN_ANSWER) {
        job = job_with(desk, envelope->login_answer->attempt);
        if (job != NULL && job_tick_off(job, envelope->from)) {
            search_on_account(job, envelope->login_answer);
        }
    }
}

static int64_t turn(void *self, int64_t now_ms)
{
    desk_t *desk = self;
    desk->now_ms = now_ms;
    for (job_t *job; (job = alarms_take_due(desk->alarms, now_ms)) != NULL;) {
        job_wake(job, now_ms);
    }
    int64_t scribe_at_ms = scribe_turn(desk);
    arena_reset(desk->scratch);
    int64_t lookout_at_ms = lookout_tidy(&desk->lookout, now_ms);
    int64_t lectern_at_ms = lectern_tidy(&desk->lectern, now_ms);
    int64_t tidy_at_ms = MIN(lookout_at_ms, lectern_at_ms);
    int64_t work_at_ms = MIN(alarms_next_ms(desk->alarms), scribe_at_ms);
    return MIN(work_at_ms, tidy_at_ms);
}

station_t desk_station(desk_t *desk)
{
    return (station_t){.self = desk,
                       .mailbox = desk->address,
                       .outgoing = desk->outgoing,
                       .receive = receive,
                       .turn = turn};
}
