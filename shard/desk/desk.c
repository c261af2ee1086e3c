#include "actors/orders.h"
#include "content/gallery.h"
#include "messages/address.h"
#include "messages/codec.h"
#include "messages/field.h"
#include "messages/mapping.h"
#include "messages/record.h"
#include "shard/desk/job.h"

enum {
    JOBS_MAX = 4096,
    JOB_PATIENCE_MS = 8000,
    RESEND_AFTER_MS = 1000,
    SILENT_NAMED_MAX = 8,
    PLACEMENT_CHECK_MS = 50,
};

static void job_free(void *data)
{
    job_t *job = data;
    alarm_cancel(&job->alarm);
    g_free(job->client);
    record_free(job->request);
    g_ptr_array_unref(job->awaited);
    g_clear_pointer(&job->gathered, g_byte_array_unref);
    g_free(job->search.entity);
    record_free(job->search.errand);
    g_free(job->token);
    if (job->work != NULL) {
        job->free_work(job->work);
    }
    g_free(job);
}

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

void job_new_round(job_t *job)
{
    desk_t *desk = job->desk;
    g_hash_table_steal(desk->jobs, &job->ticket);
    job->ticket = ++desk->tickets;
    g_hash_table_insert(desk->jobs, &job->ticket, job);
    g_ptr_array_set_size(job->awaited, 0);
    g_clear_pointer(&job->gathered, g_byte_array_unref);
    job->resume = NULL;
}

void job_keep_alive(job_t *job)
{
    job->give_up_at_ms = job->desk->now_ms + JOB_PATIENCE_MS;
}

void job_pause(job_t *job, int64_t ms, void (*resume)(job_t *job), const char *excuse)
{
    job_new_round(job);
    job->resume = resume;
    job->resume_at_ms = job->desk->now_ms + ms;
    job->excuse = excuse;
    alarm_set(job->desk->alarms, &job->alarm, job->resume_at_ms);
}

void desk_post(desk_t *desk, const Warren__Envelope *envelope)
{
    const char *mailbox = directory_route(desk->directory, envelope->to);
    if (mailbox != NULL) {
        postbag_add(desk->outgoing, mailbox, envelope);
    }
}

void job_send(job_t *job, const char *to, Warren__Envelope *envelope)
{
    desk_t *desk = job->desk;
    envelope->to = (char *)to;
    envelope->from = desk->address;
    g_ptr_array_add(job->awaited, record_copy(&envelope->base));
    desk_post(desk, envelope);
    job->resend_at_ms = desk->now_ms + RESEND_AFTER_MS;
    alarm_set(desk->alarms, &job->alarm, job->resend_at_ms);
}

static const Warren__Envelope *awaited_at(const job_t *job, guint index)
{
    return job->awaited->pdata[index];
}

void job_ask_also(job_t *job, const char *to, const Warren__AdminRequest *request)
{
    Warren__AdminRequest ticketed = *request;
    ticketed.id = job->ticket;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = &ticketed;
    job_send(job, to, &envelope);
}

void job_ask(job_t *job, const char *to, const Warren__AdminRequest *request)
{
    job_new_round(job);
    job_ask_also(job, to, request);
}

void job_gather_from(job_t *job, const GPtrArray *mailboxes, const Warren__AdminRequest *request)
{
    job_new_round(job);
    job->gathered = g_byte_array_new();
    job->gathers = job->order->gathers;
    for (guint i = 0; i < mailboxes->len; i++) {
        job_ask_also(job, mailboxes->pdata[i], request != NULL ? request : job->request);
    }
    if (mailboxes->len == 0) {
        alarm_set(job->desk->alarms, &job->alarm, job->desk->now_ms);
    }
}

void job_gather(job_t *job, unsigned kinds, const Warren__AdminRequest *request)
{
    g_autoptr(GPtrArray) mailboxes = directory_mailboxes(job->desk->directory, kinds);
    job_gather_from(job, mailboxes, request);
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
    int64_t now_ms = desk->now_ms;
    desk->tickets = MAX(desk->tickets, first_ticket(desk, now_ms));
    job_t *job = g_new(job_t, 1);
    *job = (job_t){
        .desk = desk,
        .client = g_strdup(client),
        .request = record_copy(&request->base),
        .order = order_for(request),
        .give_up_at_ms = now_ms + JOB_PATIENCE_MS,
        .alarm.owner = job,
        .awaited = g_ptr_array_new_with_free_func(record_free),
    };
    job_new_round(job);
    alarm_set(desk->alarms, &job->alarm, job->give_up_at_ms);
    if (job->order == NULL) {
        job_fail(job, WARREN__CODE__BAD_REQUEST, "This server does not know that request.");
    } else if (g_hash_table_size(desk->jobs) > JOBS_MAX) {
        job_fail(job, WARREN__CODE__BUSY, "More than %d admin requests are under way.", JOBS_MAX);
    } else {
        clearance_begin(job, start_when_placed);
    }
}

bool job_tick_off(job_t *job, const char *from)
{
    for (guint i = 0; i < job->awaited->len; i++) {
        if (g_str_equal(awaited_at(job, i)->to, from)) {
            g_ptr_array_remove_index(job->awaited, i);
            return true;
        }
    }
    return false;
}

static char *describe_silence(const job_t *job)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(job->awaited->len, SILENT_NAMED_MAX); i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", awaited_at(job, i)->to);
    }
    if (job->awaited->len > SILENT_NAMED_MAX) {
        g_string_append_printf(names, " and %u more", job->awaited->len - SILENT_NAMED_MAX);
    }
    uint32_t shard = 0;
    if (directory_find_down_shard(job->desk->directory, &shard)) {
        g_string_append_printf(names, ", and shard %u is down", shard);
    }
    return arena_printf(job->desk->scratch, "No answer came from %s.", names->str);
}

/* The field of AdminReply that the order gathers, or NULL if its answers have no body. */
static const ProtobufCFieldDescriptor *gathered_field(const job_t *job)
{
    return protobuf_c_message_descriptor_get_field(&warren__admin_reply__descriptor, job->gathers);
}

/* Protobuf merges messages that are joined end to end, which adds up their lists. */
static void end_gathering(job_t *job)
{
    Warren__AdminReply merged = WARREN__ADMIN_REPLY__INIT;
    const ProtobufCFieldDescriptor *field = gathered_field(job);
    if (field != NULL) {
        arena_t *arena = job->desk->scratch;
        bool was_nobody_asked = job->gathered->len == 0 && job->awaited->len == 0;
        void *body = was_nobody_asked ? mapping_new_message(arena, field->descriptor)
                                      : codec_unpack(arena, field->descriptor, job->gathered->data,
                                                     job->gathered->len);
        if (body == NULL) {
            job_fail(job, WARREN__CODE__UNAVAILABLE, "%s", describe_silence(job));
            return;
        }
        *(void **)field_member(&merged.base, field) = body;
        merged.body_case = job->gathers;
    }
    if (job->awaited->len > 0) {
        merged.code = WARREN__CODE__UNAVAILABLE;
        merged.message = describe_silence(job);
    }
    job->order->on_reply(job, &merged);
}

static void on_reply(job_t *job, const char *from, Warren__AdminReply *reply)
{
    if (job->gathered != NULL) {
        const ProtobufCFieldDescriptor *field = gathered_field(job);
        if (job_tick_off(job, from) && field != NULL && reply->body_case == job->gathers) {
            codec_pack(job->gathered, *(ProtobufCMessage **)field_member(&reply->base, field));
        }
        if (job->awaited->len == 0) {
            end_gathering(job);
        }
    } else if (job->search.entity != NULL && reply->code == WARREN__CODE__NOT_FOUND) {
        search_on_miss(job);
    } else {
        job->order->on_reply(job, reply);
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
        void (*resume)(job_t *) = job->resume;
        job->resume = NULL;
        resume(job);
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
            on_reply(job, envelope->from, envelope->admin_reply);
        }
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_IMAGE_QUERY) {
        send_image(desk, envelope);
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

static void give_up(job_t *job)
{
    if (job->resume != NULL) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "%s", job->excuse);
        return;
    }
    bool was_ordered = job->awaited->len > 0 &&
                       awaited_at(job, 0)->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    job_fail(job, WARREN__CODE__UNAVAILABLE, "%s%s", describe_silence(job),
             was_ordered ? " It may yet be done." : "");
}

static void wake(job_t *job, int64_t now_ms)
{
    bool is_late = now_ms >= job->give_up_at_ms;
    if (job->gathered != NULL && (is_late || job->awaited->len == 0)) {
        end_gathering(job);
        return;
    }
    if (is_late) {
        give_up(job);
        return;
    }
    if (now_ms >= job->resend_at_ms) {
        job->resend_at_ms = now_ms + RESEND_AFTER_MS;
        for (guint i = 0; i < job->awaited->len; i++) {
            desk_post(job->desk, awaited_at(job, i));
        }
    }
    alarm_set(job->desk->alarms, &job->alarm, MIN(job->give_up_at_ms, job->resend_at_ms));
    if (job->resume != NULL && now_ms >= job->resume_at_ms) {
        void (*resume)(job_t *) = job->resume;
        job->resume = NULL;
        resume(job);
    } else if (job->resume != NULL) {
        alarm_set(job->desk->alarms, &job->alarm, job->resume_at_ms);
    }
}

static int64_t turn(void *self, int64_t now_ms)
{
    desk_t *desk = self;
    desk->now_ms = now_ms;
    for (job_t *job; (job = alarms_take_due(desk->alarms, now_ms)) != NULL;) {
        wake(job, now_ms);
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
