/* Each order checks the stores, measures the load, plans, and then tells actors to move, a few at
 * a time. Actors move by themselves, so a job that fails or dies leaves nothing half done. */
#include "shard/desk/moves.h"

#include "messages/address.h"
#include "shard/desk/move_plan.h"

#include <string.h>

enum {
    MOVES_AT_ONCE_MAX = 64,
    ENTRIES_AT_ONCE_MAX = 1000, /* Of the ledger. They lengthen the pause of the whole batch. */
    REPORT_EVERY_MS = 500,
    CHECK_AGAIN_MS = 10,
};

typedef struct {
    uint32_t targets[SHARDS_MAX];
    size_t target_count;
    bool is_roll_call; /* The shard to drain is stopped, and seems to hold nothing. */
    move_plan_t *plan;
    GHashTable *ledger_sizes; /* By address. */
    guint batch_start;        /* In the plan's moves. */
    guint batch_end;
    uint32_t moved;
    int64_t report_at_ms;
    void (*on_gathered)(job_t *job, const Warren__AdminReply *reply);
} mover_t;

static void mover_free(void *data)
{
    mover_t *mover = data;
    move_plan_free(mover->plan);
    g_clear_pointer(&mover->ledger_sizes, g_hash_table_unref);
    g_free(mover);
}

static bool is_drain(const job_t *job)
{
    return job->request->body_case == WARREN__ADMIN_REQUEST__BODY_DRAIN;
}

/* NULL for a drain or a rebalance. */
static const Warren__Move *single_move(const job_t *job)
{
    switch (job->request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM:
        return job->request->move_room;
    case WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE:
        return job->request->move_zone;
    default:
        return NULL;
    }
}

static void gather(job_t *job, unsigned kinds, Warren__AdminRequest__BodyCase question,
                   void (*on_gathered)(job_t *job, const Warren__AdminReply *reply))
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = question;
    request.stats = &nothing;
    ((mover_t *)job->work)->on_gathered = on_gathered;
    job_gather(job, kinds, &request);
    job->gathers = question == WARREN__ADMIN_REQUEST__BODY_LOADS ? WARREN__ADMIN_REPLY__BODY_LOADS
                                                                 : WARREN__ADMIN_REPLY__BODY_STATS;
}

/* Passes a reply about the plan to `send`. */
static void describe(job_t *job, bool with_lines, void (*send)(job_t *, Warren__AdminReply *))
{
    const mover_t *mover = job->work;
    Warren__Moves moves = WARREN__MOVES__INIT;
    moves.rooms = mover->plan->rooms;
    moves.account_buckets = mover->plan->buckets;
    moves.moved = mover->moved;
    moves.plan = (Warren__MoveLine **)mover->plan->lines->pdata;
    moves.n_plan = with_lines ? mover->plan->lines->len : 0;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    reply.body_case = WARREN__ADMIN_REPLY__BODY_MOVES;
    reply.moves = &moves;
    send(job, &reply);
}

static bool check_is_empty(job_t *job, uint32_t shard)
{
    if (directory_has_placements_on(job->desk->directory, shard)) {
        job_fail(job, WARREN__CODE__BUSY, "Shard %u was given more meanwhile. Drain it again.",
                 shard);
        return false;
    }
    return true;
}

/* New rooms can be placed on a shard until etcd has it as drained, so that is checked again. */
static void finish_once_published(job_t *job)
{
    if (directory_is_published(job->desk->directory)) {
        if (!is_drain(job) || check_is_empty(job, job->request->drain)) {
            describe(job, true, job_finish);
        }
    } else {
        job_pause(job, CHECK_AGAIN_MS, finish_once_published,
                  "The moves are done, and go on record once etcd answers. Stop no shard for good "
                  "before then.");
    }
}

static bool is_up(const job_t *job, uint32_t shard)
{
    return directory_shard_life(job->desk->directory, shard) != 0;
}

static bool find_other_down_shard(const job_t *job, uint32_t *down)
{
    for (*down = 0; *down < SHARDS_MAX; (*down)++) {
        bool is_excused = *down == job->request->drain && ((mover_t *)job->work)->is_roll_call;
        if (!is_excused && directory_is_active(job->desk->directory, *down) && !is_up(job, *down)) {
            return true;
        }
    }
    return false;
}

static void check_departures(job_t *job);

/* A shard is needed until every move from it or to it is confirmed. A move is known at first only
 * to its source, so every shard must say that it has none under way. */
static void on_departures_counted(job_t *job, const Warren__AdminReply *reply)
{
    uint32_t shard = job->request->drain;
    bool has_answered = ((mover_t *)job->work)->is_roll_call;
    uint32_t leaving = 0;
    for (size_t i = 0; i < reply->stats->n_workers; i++) {
        const Warren__WorkerStats *worker = reply->stats->workers[i];
        has_answered |= worker->shard == shard;
        leaving += worker->leaving;
    }
    uint32_t down = 0;
    if (find_other_down_shard(job, &down)) {
        job_fail(job, WARREN__CODE__UNAVAILABLE,
                 "Shard %u is down, so shard %u may still be needed for a move. Drain it again "
                 "when all are running.",
                 down, shard);
    } else if (leaving > 0 || !has_answered) {
        job_pause(job, CHECK_AGAIN_MS, check_departures,
                  "Some moves have not been confirmed. Drain it again.");
    } else if (check_is_empty(job, shard)) {
        directory_set_member(job->desk->directory, shard, true);
        finish_once_published(job);
    }
}

static void check_departures(job_t *job)
{
    gather(job, MAILBOXES_WORKERS, WARREN__ADMIN_REQUEST__BODY_STATS, on_departures_counted);
}

static const planned_move_t *move_at(const mover_t *mover, guint index)
{
    return &g_array_index(mover->plan->moves, planned_move_t, index);
}

static void order_move(job_t *job, const planned_move_t *move)
{
    placement_t known = {0};
    directory_placement(job->desk->directory, move->address, &known);
    Warren__Placement wanted = WARREN__PLACEMENT__INIT;
    wanted.address = (char *)move->address;
    wanted.shard = move->to;
    wanted.has_generation = true;
    wanted.generation = known.generation + 1;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_RELOCATE;
    request.relocate = &wanted;
    job_ask_also(job, move->address, &request);
}

static guint find_batch_end(const mover_t *mover)
{
    guint limit = MIN(mover->batch_start + MOVES_AT_ONCE_MAX, mover->plan->moves->len);
    uint64_t entries = 0;
    for (guint end = mover->batch_start; end < limit; end++) {
        const char *address = move_at(mover, end)->address;
        entries += GPOINTER_TO_UINT(g_hash_table_lookup(mover->ledger_sizes, address));
        if (entries > ENTRIES_AT_ONCE_MAX && end > mover->batch_start) {
            return end;
        }
    }
    return limit;
}

static void start_batch(job_t *job)
{
    mover_t *mover = job->work;
    job_new_round(job);
    job_keep_alive(job);
    mover->batch_start = mover->batch_end;
    mover->batch_end = find_batch_end(mover);
    if (mover->batch_start == mover->batch_end && is_drain(job)) {
        check_departures(job);
    } else if (mover->batch_start == mover->batch_end) {
        finish_once_published(job);
    } else {
        for (guint i = mover->batch_start; i < mover->batch_end; i++) {
            order_move(job, move_at(mover, i));
        }
    }
}

static void on_placement(job_t *job, const Warren__Placement *actual)
{
    mover_t *mover = job->work;
    directory_learn(job->desk->directory, actual->address,
                    (placement_t){actual->shard, actual->generation});
    guint index = mover->batch_start;
    while (index < mover->batch_end &&
           strcmp(move_at(mover, index)->address, actual->address) != 0) {
        index++;
    }
    if (index == mover->batch_end || !job_tick_off(job, actual->address)) {
        return;
    }
    if (actual->shard != move_at(mover, index)->to) {
        order_move(job, move_at(mover, index)); /* Another move came between. */
        return;
    }
    mover->moved += !mover->is_roll_call && strcmp(actual->address, ADDRESS_WORLD) != 0;
    job_keep_alive(job);
    if (job->desk->now_ms >= mover->report_at_ms) {
        mover->report_at_ms = job->desk->now_ms + REPORT_EVERY_MS;
        describe(job, false, job_report);
    }
    if (job->awaited->len == 0) {
        start_batch(job);
    }
}

static move_plan_t *make_plan(const job_t *job, const move_survey_t *survey)
{
    switch (job->request->body_case) {
    case WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM:
        return plan_room_move(survey, job->request->move_room->id);
    case WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE:
        return plan_zone_move(survey, job->request->move_zone->id);
    case WARREN__ADMIN_REQUEST__BODY_DRAIN:
        return ((mover_t *)job->work)->is_roll_call ? plan_roll_call(survey)
                                                    : plan_drain(survey, job->request->drain);
    default:
        return plan_rebalance(survey);
    }
}

static GHashTable *index_ledger_sizes(const Warren__Loads *loads)
{
    GHashTable *sizes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < loads->n_ledgers; i++) {
        const Warren__LedgerSize *size = loads->ledgers[i];
        g_hash_table_insert(sizes, g_strdup(size->address), GUINT_TO_POINTER(size->entries));
    }
    return sizes;
}

static void on_loads(job_t *job, const Warren__AdminReply *reply)
{
    mover_t *mover = job->work;
    move_survey_t survey = {.directory = job->desk->directory,
                            .world = job->desk->world,
                            .loads = reply->loads,
                            .targets = mover->targets,
                            .target_count = mover->target_count};
    mover->plan = make_plan(job, &survey);
    mover->ledger_sizes = index_ledger_sizes(reply->loads);
    mover->report_at_ms = job->desk->now_ms + REPORT_EVERY_MS;
    if (job->request->body_case == WARREN__ADMIN_REQUEST__BODY_REBALANCE &&
        job->request->rebalance->dry_run) {
        describe(job, true, job_finish);
        return;
    }
    if (single_move(job) == NULL && mover->plan->moves->len > 0) {
        describe(job, false, job_report);
    }
    start_batch(job);
}

static bool may_receive(const job_t *job, uint32_t shard)
{
    const Warren__Move *move = single_move(job);
    if (move != NULL) {
        return shard == move->shard;
    }
    return directory_is_active(job->desk->directory, shard) &&
           !(is_drain(job) && shard == job->request->drain);
}

static void on_stores(job_t *job, const Warren__AdminReply *reply)
{
    mover_t *mover = job->work;
    bool can_write[SHARDS_MAX] = {false};
    for (size_t i = 0; i < reply->stats->n_stores; i++) {
        const Warren__StoreStats *store = reply->stats->stores[i];
        can_write[store->shard % SHARDS_MAX] = store->failing == NULL;
    }
    /* In the order of their numbers, so that the same load gives the same plan. */
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        if (can_write[shard] && may_receive(job, shard)) {
            mover->targets[mover->target_count++] = shard;
        }
    }
    if (mover->target_count == 0) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "%s",
                 is_drain(job) ? "No other shard can take what it has."
                               : "The shard cannot write to its disk.");
        return;
    }
    gather(job, MAILBOXES_WORKERS | MAILBOXES_STORES, WARREN__ADMIN_REQUEST__BODY_LOADS, on_loads);
}

/* These fail the job if it cannot go ahead. */

static bool check_is_up(job_t *job, uint32_t shard)
{
    if (!is_up(job, shard)) {
        job_fail(job, WARREN__CODE__UNAVAILABLE, "Shard %u is not running.", shard);
        return false;
    }
    return true;
}

/* After etcd was emptied, a stopped shard's holdings are simply unplaced. */
static bool is_stopped_and_vacant(const job_t *job, uint32_t shard)
{
    const directory_t *directory = job->desk->directory;
    placement_t placement;
    bool is_vacant = !is_up(job, shard) && directory_is_active(directory, shard) &&
                     !directory_has_placements_on(directory, shard) &&
                     directory_placement(directory, ADDRESS_WORLD, &placement);
    for (uint32_t bucket = 0; is_vacant && bucket < ACCOUNT_BUCKETS; bucket++) {
        g_autofree char *address = address_of_bucket(bucket);
        is_vacant = directory_placement(directory, address, &placement);
    }
    return is_vacant;
}

static bool check_subject(job_t *job)
{
    const Warren__Move *move = single_move(job);
    uint32_t shard = 0;
    if (move == NULL && is_drain(job)) {
        return is_stopped_and_vacant(job, job->request->drain) ||
               check_is_up(job, job->request->drain);
    }
    if (move == NULL) {
        return !directory_find_down_shard(job->desk->directory, &shard) || check_is_up(job, shard);
    }
    bool is_zone = job->request->body_case == WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE;
    g_autofree char *address = address_of_room(move->id);
    bool exists = is_zone ? world_zone(job->desk->world, move->id) != NULL
                          : directory_shard_of(job->desk->directory, address, &shard);
    if (!exists) {
        job_fail(job, WARREN__CODE__NOT_FOUND, "There is no %s %s.", is_zone ? "zone" : "room",
                 move->id);
        return false;
    }
    return (is_zone || check_is_up(job, shard)) && check_is_up(job, move->shard);
}

void moves_start(job_t *job)
{
    if (directory_record_state(job->desk->directory) == RECORD_CUT_OFF) {
        job_pause(job, CHECK_AGAIN_MS, moves_start,
                  "etcd cannot be reached, so nothing can be moved until it is back.");
    } else if (check_subject(job)) {
        mover_t *mover = g_new0(mover_t, 1);
        mover->is_roll_call = is_drain(job) && !is_up(job, job->request->drain);
        job->work = mover;
        job->free_work = mover_free;
        gather(job, MAILBOXES_STORES, WARREN__ADMIN_REQUEST__BODY_STATS, on_stores);
    }
}

void moves_on_reply(job_t *job, Warren__AdminReply *reply)
{
    mover_t *mover = job->work;
    if (reply->code != WARREN__CODE__OK) {
        job_fail(job, reply->code, "Stopped after %u moves. %s", mover->moved,
                 reply->message != NULL ? reply->message : "");
    } else if (job->gathered != NULL) {
        mover->on_gathered(job, reply);
    } else if (reply->body_case == WARREN__ADMIN_REPLY__BODY_PLACEMENT) {
        on_placement(job, reply->placement);
    }
}
