#include "shard/worker.h"

#include "messages/address.h"
#include "shard/resident.h"

#include <string.h>

enum {
    /* A turn ends after this many steps, so that its output and its write are not kept waiting. */
    STEPS_PER_TURN_MAX = 512,
    LOAD_AGAIN_MS = 10000,
    UNLOAD_AGAIN_MS = 100,
};

struct worker {
    worker_options_t options;
    uint32_t index;
    char *mailbox;
    char *store;
    postbag_t *outgoing;
    setting_t setting;
    household_t house;

    GHashTable *residents; /* By address. */
    GQueue runnable;
    GQueue stalled; /* They run again after the next commit. */
    GSequence *alarms;

    bool is_closed;
    uint64_t refused;
    pulse_t pulse;
};

static bool can_reach(const void *directory, const char *address)
{
    return directory_route(directory, address) != NULL;
}

worker_t *worker_new(const worker_options_t *options, uint32_t index)
{
    worker_t *worker = g_new0(worker_t, 1);
    worker->options = *options;
    worker->index = index;
    worker->mailbox = address_of_worker(options->shard, index);
    worker->store = address_of_store(options->shard);
    worker->outgoing = postbag_new();
    worker->setting = (setting_t){.world = options->world,
                                  .shard = options->shard,
                                  .seed = options->seed,
                                  .routes = options->directory,
                                  .can_reach = can_reach};
    step_init(&worker->house.step, &worker->setting);
    worker->house.directory = options->directory;
    worker->house.gate =
        commit_gate_new(worker->mailbox, worker->store, options->directory, worker->outgoing);
    worker->residents =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)resident_free);
    worker->alarms = g_sequence_new(NULL);
    worker->pulse.worker = worker->mailbox;
    return worker;
}

void worker_free(worker_t *worker)
{
    g_hash_table_unref(worker->residents);
    g_sequence_free(worker->alarms);
    commit_gate_free(worker->house.gate);
    step_destroy(&worker->house.step);
    postbag_free(worker->outgoing);
    g_free(worker->store);
    g_free(worker->mailbox);
    g_free(worker);
}

static void send_to_mailbox(worker_t *worker, const char *mailbox, Warren__Envelope *envelope)
{
    envelope->to = (char *)mailbox;
    envelope->from = worker->mailbox;
    postbag_add(worker->outgoing, mailbox, envelope);
}

static void enqueue(GQueue *queue, resident_t *resident)
{
    if (!resident->is_queued) {
        resident->is_queued = true;
        g_queue_push_tail_link(queue, &resident->link);
    }
}

static resident_t *dequeue(GQueue *queue)
{
    resident_t *resident = g_queue_pop_head_link(queue)->data;
    resident->is_queued = false;
    return resident;
}

static void request_load(worker_t *worker, const resident_t *resident)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOAD;
    envelope.load = (char *)resident->address;
    send_to_mailbox(worker, worker->store, &envelope);
}

/* NULL if the address is not that of one of this worker's actors. */
static resident_t *summon(worker_t *worker, const char *address)
{
    resident_t *resident = g_hash_table_lookup(worker->residents, address);
    if (resident != NULL) {
        return resident;
    }
    const actor_kind_t *kind = actor_kind_of(address);
    const char *mailbox = directory_route(worker->options.directory, address);
    if (kind == NULL || g_strcmp0(mailbox, worker->mailbox) != 0) {
        return NULL;
    }
    resident = resident_new(address, kind);
    g_hash_table_insert(worker->residents, (char *)resident->address, resident);
    request_load(worker, resident);
    return resident;
}

void worker_rouse(worker_t *worker, const char *address)
{
    summon(worker, address);
}

static void on_loaded(worker_t *worker, const Warren__Loaded *loaded, int64_t now_ms)
{
    resident_t *resident = g_hash_table_lookup(worker->residents, loaded->actor);
    if (resident == NULL || resident->actor != NULL) {
        return;
    }
    pulse_begin(&worker->pulse, resident->address);
    if (loaded->rows != NULL && resident_load(resident, &worker->setting, loaded->rows)) {
        resident->active_at_ms = now_ms;
        enqueue(&worker->runnable, resident);
    } else {
        g_warning("shard %u cannot load %s, which stays closed; `warren audit` may tell why",
                  worker->options.shard, resident->address);
        inbox_clear(&resident->inbox);
        alarm_set(worker->alarms, &resident->alarm, now_ms + LOAD_AGAIN_MS);
    }
    pulse_end(&worker->pulse);
}

static void on_committed(worker_t *worker, const Warren__Committed *committed)
{
    worker->house.is_store_failing = committed->failing;
    commit_gate_on_committed(worker->house.gate, committed->number);
    while (worker->stalled.length > 0) {
        enqueue(&worker->runnable, dequeue(&worker->stalled));
    }
}

static Warren__WorkerStats gather_stats(const worker_t *worker)
{
    Warren__WorkerStats stats = WARREN__WORKER_STATS__INIT;
    stats.shard = worker->options.shard;
    stats.worker = worker->index;
    stats.steps = worker->house.steps;
    stats.refused = worker->refused;
    stats.handoffs = worker->house.handoffs;
    stats.uncommitted_bytes = commit_gate_waiting_bytes(worker->house.gate);

    GHashTableIter residents;
    g_hash_table_iter_init(&residents, worker->residents);
    for (resident_t *resident; g_hash_table_iter_next(&residents, NULL, (void **)&resident);) {
        stats.queued += resident->inbox.count;
        if (resident->actor != NULL) {
            stats.rooms_loaded += resident->kind == &room_kind;
            stats.mail_pending += post_pending(resident->post);
        }
    }
    return stats;
}

static void report_stats(worker_t *worker, const char *desk, uint64_t ticket)
{
    Warren__WorkerStats own = gather_stats(worker);
    Warren__WorkerStats *workers[] = {&own};
    Warren__Stats stats = WARREN__STATS__INIT;
    stats.workers = workers;
    stats.n_workers = G_N_ELEMENTS(workers);
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.id = ticket;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_STATS;
    reply.stats = &stats;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REPLY;
    envelope.admin_reply = &reply;
    send_to_mailbox(worker, desk, &envelope);
}

static void receive_own(worker_t *worker, const Warren__Envelope *envelope, int64_t now_ms)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_COMMITTED) {
        on_committed(worker, envelope->committed);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_LOADED) {
        on_loaded(worker, envelope->loaded, now_ms);
    } else if (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST) {
        report_stats(worker, envelope->from, envelope->admin_request->id);
    }
}

static void receive_for_actor(worker_t *worker, const parcel_t *parcel, int64_t now_ms)
{
    const Warren__Envelope *envelope = parcel->envelope;
    resident_t *resident = summon(worker, envelope->to);
    if (resident == NULL) {
        return;
    }
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL_ACK) {
        /* One that comes during a load is dropped: the mail is resent and acknowledged again. */
        if (resident->post != NULL) {
            post_on_acknowledgement(resident->post, envelope->from, envelope->mail_ack, now_ms);
        }
    } else if (!inbox_offer(&resident->inbox, parcel, worker->options.config->inbox_messages)) {
        worker->refused++;
        resident_refuse(resident, &worker->house, envelope, now_ms);
    }
    if (resident->actor != NULL) {
        enqueue(&worker->runnable, resident);
    }
}

static void receive(void *self, const parcel_t *parcel, int64_t now_ms)
{
    worker_t *worker = self;
    if (strcmp(parcel->envelope->to, worker->mailbox) == 0) {
        receive_own(worker, parcel->envelope, now_ms);
    } else if (!worker->is_closed) {
        receive_for_actor(worker, parcel, now_ms);
    }
}

static void schedule(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    if (resident->inbox.count > 0) {
        enqueue(&worker->runnable, resident);
        return;
    }
    int64_t deadline_ms = resident_deadline_ms(resident);
    int64_t unload_at_ms = resident->active_at_ms + worker->options.config->unload_after_millis;
    if (!resident_is_at_rest(resident)) {
        alarm_set(worker->alarms, &resident->alarm, deadline_ms);
    } else if (now_ms < unload_at_ms) {
        alarm_set(worker->alarms, &resident->alarm, MIN(deadline_ms, unload_at_ms));
    } else if (!commit_gate_is_committed(worker->house.gate, resident->written)) {
        /* A load before that commit would read stale rows. */
        alarm_set(worker->alarms, &resident->alarm, now_ms + UNLOAD_AGAIN_MS);
    } else {
        g_hash_table_remove(worker->residents, resident->address);
    }
}

static void run(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    household_t *house = &worker->house;
    if (resident->actor == NULL) {
        request_load(worker, resident);
        return;
    }
    if (commit_gate_waiting_bytes(house->gate) > worker->options.config->write_queue_bytes ||
        resident_is_backed_up(resident, house)) {
        enqueue(&worker->stalled, resident);
        return;
    }
    pulse_begin(&worker->pulse, resident->address);
    resident_run(resident, house, now_ms);
    pulse_end(&worker->pulse);
    schedule(worker, resident, now_ms);
}

static int64_t turn(void *self, int64_t now_ms)
{
    worker_t *worker = self;
    for (resident_t *due;
         !worker->is_closed && (due = alarms_take_due(worker->alarms, now_ms)) != NULL;) {
        enqueue(&worker->runnable, due);
    }
    uint64_t steps_max = worker->house.steps + STEPS_PER_TURN_MAX;
    for (guint left = worker->runnable.length; left > 0 && worker->house.steps < steps_max;
         left--) {
        run(worker, dequeue(&worker->runnable), now_ms);
    }
    commit_gate_end_turn(worker->house.gate);
    return worker->runnable.length > 0 ? now_ms : alarms_next_ms(worker->alarms);
}

static void enqueue_if_loaded(G_GNUC_UNUSED void *address, void *data, void *queue)
{
    resident_t *resident = data;
    if (resident->actor != NULL) {
        enqueue(queue, resident);
    }
}

/* Takes no more messages, finishes those it has, and saves the lazy changes. */
static bool wind_down(void *self, G_GNUC_UNUSED int64_t now_ms)
{
    worker_t *worker = self;
    if (!worker->is_closed) {
        worker->is_closed = true;
        worker->house.is_saving_all = true;
        g_hash_table_foreach(worker->residents, enqueue_if_loaded, &worker->runnable);
    }
    return worker->runnable.length == 0 && commit_gate_waiting_bytes(worker->house.gate) == 0;
}

station_t worker_station(worker_t *worker)
{
    return (station_t){.self = worker,
                       .mailbox = worker->mailbox,
                       .outgoing = worker->outgoing,
                       .receive = receive,
                       .turn = turn,
                       .wind_down = wind_down};
}

const pulse_t *worker_pulse(const worker_t *worker)
{
    return &worker->pulse;
}
