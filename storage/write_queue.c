#include "storage/write_queue.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "storage/inquiry.h"
#include "storage/ringer.h"
#include "storage/snapshot_keeper.h"

#include <inttypes.h>
#include <string.h>

/* How far one worker's writes have come, by their numbers. */
typedef struct {
    char *mailbox;
    uint64_t received;
    uint64_t sealed;
    uint64_t committed;
    uint64_t told_committed;
    bool told_failing;
} client_t;

typedef struct {
    GArray *actors;         /* Of Warren__ActorWrite, whose contents are in `arena`. */
    Warren__Roster *roster; /* The last that a write brought, or NULL. */
    arena_t *arena;
    uint64_t writes;
} batch_t;

typedef struct {
    char *cause; /* NULL while commits succeed. */
    int64_t since_ms;
    int64_t retry_at_ms;
    int64_t complain_at_ms;
} failure_t;

struct write_queue {
    store_t *store;
    char *mailbox;
    postbag_t *outgoing;
    arena_t *scratch;
    GPtrArray *clients;
    batch_t open;   /* Still gathering writes. */
    batch_t sealed; /* Being committed. Between turns it is empty, unless its commit failed. */
    failure_t failure;
    snapshot_keeper_t *keeper;
    Warren__StoreStats stats;
    const Warren__LedgerConfig *ledger_limits;
    int64_t prune_look_at_ms;
    int64_t may_fold_at_ms;
    ringer_t *ringer; /* May be NULL. */
    const GPtrArray *workers;
};

static batch_t batch_new(void)
{
    return (batch_t){.actors = g_array_new(FALSE, FALSE, sizeof(Warren__ActorWrite)),
                     .arena = arena_new()};
}

static void batch_free(batch_t *batch)
{
    g_array_unref(batch->actors);
    arena_free(batch->arena);
}

static void batch_add(batch_t *batch, const Warren__Write *write)
{
    for (size_t i = 0; i < write->n_actors; i++) {
        const Warren__ActorWrite *actor = write->actors[i];
        Warren__ActorWrite copy = WARREN__ACTOR_WRITE__INIT;
        copy.actor = arena_strdup(batch->arena, actor->actor);
        copy.rows.len = actor->rows.len;
        copy.rows.data = arena_alloc_raw(batch->arena, actor->rows.len);
        if (actor->rows.len > 0) {
            memcpy(copy.rows.data, actor->rows.data, actor->rows.len);
        }
        g_array_append_val(batch->actors, copy);
    }
    if (write->roster != NULL) {
        batch->roster = codec_copy(batch->arena, &write->roster->base);
    }
    batch->writes++;
}

static void batch_empty(batch_t *batch)
{
    g_array_set_size(batch->actors, 0);
    arena_reset(batch->arena);
    batch->roster = NULL;
    batch->writes = 0;
}

static void client_free(void *data)
{
    client_t *client = data;
    g_free(client->mailbox);
    g_free(client);
}

write_queue_t *write_queue_new(store_t *store, uint32_t shard)
{
    write_queue_t *queue = g_new0(write_queue_t, 1);
    queue->store = store;
    queue->mailbox = address_of_store(shard);
    queue->outgoing = postbag_new();
    queue->scratch = arena_new();
    queue->clients = g_ptr_array_new_with_free_func(client_free);
    queue->open = batch_new();
    queue->sealed = batch_new();
    queue->keeper = snapshot_keeper_new(store, shard);
    warren__store_stats__init(&queue->stats);
    queue->stats.shard = shard;
    queue->prune_look_at_ms = STATION_NO_DEADLINE;
    return queue;
}

void write_queue_free(write_queue_t *queue)
{
    if (queue != NULL) {
        g_free(queue->mailbox);
        postbag_free(queue->outgoing);
        arena_free(queue->scratch);
        g_ptr_array_unref(queue->clients);
        batch_free(&queue->open);
        batch_free(&queue->sealed);
        snapshot_keeper_free(queue->keeper);
        ringer_free(queue->ringer);
        g_free(queue->failure.cause);
        g_free(queue);
    }
}

void write_queue_limit_ledger(write_queue_t *queue, const Warren__LedgerConfig *limits)
{
    queue->ledger_limits = limits;
    queue->prune_look_at_ms = 0;
}

static void ring(void *context, const char *actor)
{
    write_queue_t *queue = context;
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = (char *)actor;
    envelope.from = queue->mailbox;
    envelope.body_case = WARREN__ENVELOPE__BODY_ALARM;
    envelope.alarm = &nothing;
    uint32_t worker = address_worker_index(actor, queue->workers->len);
    postbag_add(queue->outgoing, queue->workers->pdata[worker], &envelope);
}

void write_queue_ring_alarms(write_queue_t *queue, const GPtrArray *workers)
{
    queue->workers = workers;
    queue->ringer = ringer_new(queue->store, ring, queue);
}

static bool is_failing(const write_queue_t *queue)
{
    return queue->failure.cause != NULL;
}

/* Adds the worker if it is new. A shard has only a few. */
static client_t *client_at(write_queue_t *queue, const char *mailbox)
{
    for (guint i = 0; i < queue->clients->len; i++) {
        client_t *client = queue->clients->pdata[i];
        if (strcmp(client->mailbox, mailbox) == 0) {
            return client;
        }
    }
    client_t *client = g_new0(client_t, 1);
    client->mailbox = g_strdup(mailbox);
    g_ptr_array_add(queue->clients, client);
    return client;
}

static void post(write_queue_t *queue, char *mailbox, Warren__Envelope *envelope)
{
    envelope->to = mailbox;
    envelope->from = queue->mailbox;
    postbag_add(queue->outgoing, mailbox, envelope);
}

static void answer_load(write_queue_t *queue, const Warren__Envelope *request)
{
    Warren__Loaded loaded =
        inquiry_load(queue->store, queue->mailbox, request->load, queue->scratch);
    queue->stats.loads++;

    Warren__Envelope answer = WARREN__ENVELOPE__INIT;
    answer.body_case = WARREN__ENVELOPE__BODY_LOADED;
    answer.loaded = &loaded;
    post(queue, request->from, &answer);
}

static void answer_find(write_queue_t *queue, const Warren__Envelope *request)
{
    Warren__Found found = inquiry_find(queue->store, queue->mailbox, request->find, queue->scratch);
    Warren__Envelope answer = WARREN__ENVELOPE__INIT;
    answer.body_case = WARREN__ENVELOPE__BODY_FOUND;
    answer.found = &found;
    post(queue, request->from, &answer);
}

static void answer_admin(write_queue_t *queue, const Warren__Envelope *request, int64_t now_ms)
{
    Warren__StoreStats own = queue->stats;
    own.commit_mean_us = own.commit_total_us / MAX(own.commits, 1);
    own.failing = queue->failure.cause;
    Warren__StoreStats *stores[] = {&own};
    Warren__Stats stats = WARREN__STATS__INIT;
    stats.n_stores = G_N_ELEMENTS(stores);
    stats.stores = stores;

    Warren__BackupPart *part = NULL;
    Warren__BackupReply backup = WARREN__BACKUP_REPLY__INIT;
    backup.n_parts = 1;
    backup.parts = &part;

    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.id = request->admin_request->id;
    if (request->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_STATS) {
        reply.code = WARREN__CODE__OK;
        reply.body_case = WARREN__ADMIN_REPLY__BODY_STATS;
        reply.stats = &stats;
    } else if (request->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_BACKUP) {
        part = snapshot_keeper_answer(queue->keeper, request->admin_request->backup,
                                      queue->failure.cause, queue->scratch, now_ms);
        reply.code = WARREN__CODE__OK;
        reply.body_case = WARREN__ADMIN_REPLY__BODY_BACKUP;
        reply.backup = &backup;
    } else if (request->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_HISTORY) {
        reply.code = WARREN__CODE__OK;
        reply.body_case = WARREN__ADMIN_REPLY__BODY_EXTRACTS;
        reply.extracts =
            inquiry_history(queue->store, queue->mailbox, request->admin_request->history,
                            HISTORY_NEWEST_MAX, queue->scratch);
    } else if (request->admin_request->body_case == WARREN__ADMIN_REQUEST__BODY_LOADS) {
        /* Sizes only pace a move, so it can go ahead without them. */
        reply.code = WARREN__CODE__OK;
        reply.loads = store_ledger_sizes(queue->store, queue->scratch, NULL);
        reply.body_case = reply.loads != NULL ? WARREN__ADMIN_REPLY__BODY_LOADS
                                              : WARREN__ADMIN_REPLY__BODY__NOT_SET;
    } else {
        reply.code = WARREN__CODE__BAD_REQUEST;
        reply.message = "A store answers only `stats`, `loads`, `history` and `backup`.";
    }

    Warren__Envelope answer = WARREN__ENVELOPE__INIT;
    answer.body_case = WARREN__ENVELOPE__BODY_ADMIN_REPLY;
    answer.admin_reply = &reply;
    post(queue, request->from, &answer);
}

static void receive(void *self, const parcel_t *parcel, int64_t now_ms)
{
    write_queue_t *queue = self;
    const Warren__Envelope *envelope = parcel->envelope;
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_WRITE:
        client_at(queue, envelope->from)->received = envelope->write->number;
        batch_add(&queue->open, envelope->write);
        break;
    case WARREN__ENVELOPE__BODY_LOAD:
        client_at(queue, envelope->from); /* So that it hears of a failure before it writes. */
        answer_load(queue, envelope);
        break;
    case WARREN__ENVELOPE__BODY_FIND:
        answer_find(queue, envelope);
        break;
    case WARREN__ENVELOPE__BODY_ADMIN_REQUEST:
        answer_admin(queue, envelope, now_ms);
        break;
    default:
        g_warning("%s: dropped an envelope of type %d", queue->mailbox, (int)envelope->body_case);
    }
    arena_reset(queue->scratch);
}

static void seal(write_queue_t *queue)
{
    batch_t empty = queue->sealed;
    queue->sealed = queue->open;
    queue->open = empty;
    for (guint i = 0; i < queue->clients->len; i++) {
        client_t *client = queue->clients->pdata[i];
        client->sealed = client->received;
    }
}

static void note_failure(write_queue_t *queue, const char *cause, int64_t now_ms)
{
    failure_t *failure = &queue->failure;
    if (!is_failing(queue)) {
        failure->since_ms = now_ms;
        failure->complain_at_ms = now_ms;
    }
    g_free(failure->cause);
    failure->cause = g_utf8_make_valid(cause, -1);
    failure->retry_at_ms = now_ms + WRITE_QUEUE_RETRY_MS;
    queue->stats.failed_commits++;
    /* Its copy may be what fills the disk, and its reader would keep the log from emptying. */
    snapshot_keeper_abandon(queue->keeper, "dropped its copy when a commit failed");
    if (now_ms >= failure->complain_at_ms) {
        g_warning("%s: CANNOT SAVE: %s. Nothing is acknowledged until it can; still trying after "
                  "%" PRId64 " s",
                  queue->mailbox, failure->cause, (now_ms - failure->since_ms) / 1000);
        failure->complain_at_ms = now_ms + WRITE_QUEUE_COMPLAINT_MS;
    }
}

static void note_success(write_queue_t *queue, uint64_t took_us, int64_t now_ms)
{
    if (is_failing(queue)) {
        g_message("%s: saving again after %" PRId64 " s; nothing was lost", queue->mailbox,
                  (now_ms - queue->failure.since_ms) / 1000);
        g_clear_pointer(&queue->failure.cause, g_free);
    }
    for (guint i = 0; i < queue->clients->len; i++) {
        client_t *client = queue->clients->pdata[i];
        client->committed = client->sealed;
    }
    queue->stats.commits++;
    queue->stats.writes += queue->sealed.writes;
    queue->stats.commit_max_us = MAX(queue->stats.commit_max_us, took_us);
    queue->stats.commit_total_us += took_us;
}

static void commit_sealed(write_queue_t *queue, int64_t now_ms)
{
    g_autoptr(GError) error = NULL;
    const GArray *actors = queue->sealed.actors;
    /* The clock feeds the statistics and nothing else. */
    int64_t started_us = g_get_monotonic_time();
    if (!store_commit_with_roster(queue->store, (const Warren__ActorWrite *)actors->data,
                                  actors->len, queue->sealed.roster, &error)) {
        note_failure(queue, error->message, now_ms);
        return;
    }
    note_success(queue, (uint64_t)(g_get_monotonic_time() - started_us), now_ms);
    if (queue->ringer != NULL) {
        ringer_note_commit(queue->ringer, (const Warren__ActorWrite *)actors->data, actors->len);
    }
    batch_empty(&queue->sealed);
}

static void tell_news(write_queue_t *queue, client_t *client)
{
    if (client->told_committed == client->committed && client->told_failing == is_failing(queue)) {
        return;
    }
    client->told_committed = client->committed;
    client->told_failing = is_failing(queue);

    Warren__Committed committed = WARREN__COMMITTED__INIT;
    committed.number = client->told_committed;
    committed.failing = client->told_failing;
    Warren__Envelope notice = WARREN__ENVELOPE__INIT;
    notice.body_case = WARREN__ENVELOPE__BODY_COMMITTED;
    notice.committed = &committed;
    post(queue, client->mailbox, &notice);
}

/* Whether the ledger is worth a commit of its own. Schedules the next look. */
static bool must_prune(write_queue_t *queue, int64_t now_ms)
{
    if (now_ms < queue->prune_look_at_ms) {
        return false;
    }
    bool is_behind = store_needs_pruning(queue->store, WRITE_QUEUE_PRUNE_LOOK_MS);
    queue->prune_look_at_ms =
        now_ms + (is_behind ? WRITE_QUEUE_PRUNE_PAUSE_MS : WRITE_QUEUE_PRUNE_LOOK_MS);
    return is_behind;
}

static int64_t fold_at_ms(const write_queue_t *queue, int64_t now_ms)
{
    return store_is_log_long(queue->store) ? MAX(queue->may_fold_at_ms, now_ms)
                                           : STATION_NO_DEADLINE;
}

/* It starts a turn, so that the news of the commit before it has gone out. */
static void fold_log_if_due(write_queue_t *queue, int64_t now_ms)
{
    if (is_failing(queue) || now_ms < fold_at_ms(queue, now_ms)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    if (store_fold_long_log(queue->store, &error)) {
        queue->may_fold_at_ms = now_ms + WRITE_QUEUE_FOLD_PAUSE_MS;
    } else {
        g_warning("%s: cannot fold its log into the file, so the log grows: %s", queue->mailbox,
                  error->message);
        queue->may_fold_at_ms = now_ms + WRITE_QUEUE_COMPLAINT_MS;
    }
}

static int64_t turn(void *self, int64_t now_ms)
{
    write_queue_t *queue = self;
    fold_log_if_due(queue, now_ms);
    store_set_retention(queue->store, queue->ledger_limits, now_ms);
    int64_t keeper_due_ms = snapshot_keeper_turn(queue->keeper, now_ms);
    if (is_failing(queue) && now_ms >= queue->failure.retry_at_ms) {
        commit_sealed(queue, now_ms);
    }
    bool is_pruning = !is_failing(queue) && must_prune(queue, now_ms);
    if (!is_failing(queue) && !snapshot_keeper_is_holding(queue->keeper) &&
        (queue->open.writes > 0 || is_pruning)) {
        seal(queue);
        commit_sealed(queue, now_ms);
    }
    for (guint i = 0; i < queue->clients->len; i++) {
        tell_news(queue, queue->clients->pdata[i]);
    }
    if (is_failing(queue)) {
        return queue->failure.retry_at_ms;
    }
    int64_t due_ms = MIN(MIN(keeper_due_ms, queue->prune_look_at_ms), fold_at_ms(queue, now_ms));
    int64_t ring_at_ms = queue->ringer != NULL ? ringer_turn(queue->ringer, now_ms) : due_ms;
    return MIN(due_ms, ring_at_ms);
}

static bool wind_down(void *self, G_GNUC_UNUSED int64_t now_ms)
{
    write_queue_t *queue = self;
    snapshot_keeper_abandon(queue->keeper, "is stopping");
    return queue->open.writes == 0 && queue->sealed.writes == 0;
}

station_t write_queue_station(write_queue_t *queue)
{
    return (station_t){.self = queue,
                       .mailbox = queue->mailbox,
                       .outgoing = queue->outgoing,
                       .receive = receive,
                       .turn = turn,
                       .wind_down = wind_down};
}
