/* Whether an actor lives here.
 *
 * The directory only says where to look. A worker serves an actor when its own store has the
 * actor as a resident, or has never heard of it while its first placement is this shard. Anything
 * else is on its way here, or has left, and its envelopes wait or are forwarded.
 *
 * A move, which resident.c begins by committing the departure:
 *
 * 1. After that commit, the old worker loads the actor's rows and sends them as a Relocation,
 *    again and again, across restarts too. It forwards the actor's envelopes behind them.
 * 2. The new worker commits the rows under the new generation, unless it has had that one.
 * 3. Told so, the old worker purges its copy, and keeps only where the actor went. */
#include "shard/placement.h"
#include "shard/worker_state.h"

enum {
    FORWARDS_MAX = 8, /* Then directories disagree, and the sender tries again later. */
    LOAD_AGAIN_MS = 10000,
    RELOCATE_AGAIN_MS = 1000,
    SLOW_LINK_BYTES_PER_MS = 2000, /* A large actor is given that long to cross. */
    WAIT_FOR_ACTOR_MS = 10000,
};

bool lodging_is_my_turn(const worker_t *worker, const char *address)
{
    return directory_worker_for(worker->options.directory, address, worker->options.shard) ==
           worker->mailbox;
}

/* An actor with no placement is nobody else's. */
static bool is_placed_elsewhere(const worker_t *worker, const char *address)
{
    placement_t placement;
    return directory_placement(worker->options.directory, address, &placement) &&
           (placement.shard != worker->options.shard || !lodging_is_my_turn(worker, address));
}

static void forward(worker_t *worker, const Warren__Envelope *envelope)
{
    const char *mailbox = directory_route(worker->options.directory, envelope->to);
    if (mailbox != NULL && envelope->forwards < FORWARDS_MAX) {
        Warren__Envelope onward = *envelope;
        onward.has_forwards = true;
        onward.forwards++;
        postbag_add(worker->outgoing, mailbox, &onward);
    }
}

bool lodging_forward(worker_t *worker, const Warren__Envelope *envelope)
{
    bool is_elsewhere = is_placed_elsewhere(worker, envelope->to);
    if (is_elsewhere) {
        forward(worker, envelope);
    }
    return is_elsewhere;
}

static void forward_inbox(worker_t *worker, resident_t *resident)
{
    step_t *step = &worker->house.step;
    while (resident->inbox.count > 0) {
        const Warren__Envelope *envelope = inbox_take(&resident->inbox, step->scratch);
        if (envelope != NULL) {
            forward(worker, envelope);
        }
        step_clear(step);
    }
}

static void request_load(worker_t *worker, resident_t *resident)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_LOAD;
    envelope.load = (char *)resident->address;
    worker_send(worker, worker->store, &envelope);
    resident->knowledge = KNOWLEDGE_ASKED;
}

static void write_residence(worker_t *worker, resident_t *resident, Warren__Rows rows)
{
    step_t *step = &worker->house.step;
    rows.has_purge = true;
    rows.purge = true;
    rows.residence = &resident->residence;
    step_write(step, &rows);
    resident->written = commit_gate_write(worker->house.gate, resident->address, step->rows);
    step_clear(step);
}

static void fail_load(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    g_warning("shard %u cannot load %s, which stays closed; `warren audit` may tell why",
              worker->options.shard, resident->address);
    inbox_clear(&resident->inbox);
    resident->knowledge = KNOWLEDGE_NONE;
    resident->retry_at_ms = now_ms + LOAD_AGAIN_MS;
}

static bool lives_here(const worker_t *worker, const char *address, const Warren__Rows *rows)
{
    if (rows->residence != NULL) {
        return !rows->residence->has_moved_to;
    }
    placement_t placement;
    return directory_placement(worker->options.directory, address, &placement) &&
           placement.shard == worker->options.shard && placement.generation == 0;
}

void lodging_on_loaded(worker_t *worker, const Warren__Loaded *loaded, int64_t now_ms)
{
    resident_t *resident = g_hash_table_lookup(worker->residents, loaded->actor);
    if (resident == NULL || resident->knowledge != KNOWLEDGE_ASKED) {
        return;
    }
    worker_run_soon(worker, resident);
    const Warren__Rows *rows = loaded->rows;
    if (rows == NULL) {
        fail_load(worker, resident, now_ms);
        return;
    }
    resident->knowledge = KNOWLEDGE_READ;
    resident->active_at_ms = now_ms;
    if (rows->residence != NULL) {
        resident_set_residence(resident, rows->residence);
    }
    if (resident->residence.has_moved_to) {
        placement_t placement = {resident->residence.moved_to, resident->residence.generation};
        directory_learn(worker->options.directory, resident->address, placement);
    }
    pulse_begin(&worker->pulse, resident->address);
    if (resident_is_leaving(resident)) {
        resident->parting_rows = record_copy(&rows->base);
        resident->retry_at_ms = now_ms;
    } else if (lives_here(worker, resident->address, rows) &&
               !resident_load(resident, &worker->setting, rows)) {
        fail_load(worker, resident, now_ms);
    }
    pulse_end(&worker->pulse);
}

/* --- The old worker's side of a move. --- */

static void send_relocation(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    resident->retry_at_ms = now_ms + RELOCATE_AGAIN_MS;
    Warren__Placement placement = WARREN__PLACEMENT__INIT;
    placement.address = (char *)resident->address;
    placement.shard = resident->residence.moved_to;
    placement.has_generation = true;
    placement.generation = resident->residence.generation;
    const char *mailbox =
        directory_worker_for(worker->options.directory, resident->address, placement.shard);
    if (mailbox == NULL) {
        return;
    }
    Warren__Relocation move = WARREN__RELOCATION__INIT;
    move.placement = &placement;
    move.rows = resident->parting_rows;
    move.has_live = resident->parting_live != NULL;
    if (move.has_live) {
        move.live.data = (uint8_t *)g_bytes_get_data(resident->parting_live, &move.live.len);
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_RELOCATION;
    envelope.relocation = &move;
    worker_send(worker, mailbox, &envelope);
    resident->retry_at_ms +=
        (int64_t)(warren__relocation__get_packed_size(&move) / SLOW_LINK_BYTES_PER_MS);
}

void lodging_on_relocated(worker_t *worker, const Warren__Placement *placement)
{
    resident_t *resident = g_hash_table_lookup(worker->residents, placement->address);
    if (resident == NULL || resident->parting_rows == NULL ||
        placement->generation < resident->residence.generation) {
        return;
    }
    resident_forget_parting(resident);
    resident->residence.has_is_confirmed = true;
    resident->residence.is_confirmed = true;
    write_residence(worker, resident, (Warren__Rows)WARREN__ROWS__INIT);
    worker_run_soon(worker, resident);
}

/* --- The new worker's side. --- */

static void confirm(worker_t *worker, const resident_t *resident, const char *old_worker,
                    Warren__Placement *placement)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_RELOCATED;
    envelope.relocated = placement;
    worker->house.step.self = worker->mailbox;
    step_send(&worker->house.step, old_worker, &envelope);
    household_end_step(&worker->house, resident->written);
}

void lodging_on_relocation(worker_t *worker, const char *from, const Warren__Relocation *move)
{
    Warren__Placement *placement = move->placement;
    if (worker->is_closed || placement->shard != worker->options.shard ||
        actor_kind_of(placement->address) == NULL ||
        !lodging_is_my_turn(worker, placement->address)) {
        return;
    }
    resident_t *resident = g_hash_table_lookup(worker->residents, placement->address);
    if (resident == NULL) {
        resident = worker_add_resident(worker, placement->address);
    }
    if (resident->incoming == NULL ||
        resident->incoming->placement->generation < placement->generation) {
        record_free(resident->incoming);
        resident->incoming = record_copy(&move->base);
        resident->incoming_from = g_intern_string(from);
    }
    worker_run_soon(worker, resident);
}

static bool move_in(worker_t *worker, resident_t *resident, const Warren__Relocation *move,
                    int64_t now_ms)
{
    if (resident->actor != NULL) {
        g_warning("%s is sending %s, which shard %u already has: run `warren audit`",
                  resident->incoming_from, resident->address, worker->options.shard);
        return false;
    }
    if (!resident_load(resident, &worker->setting, move->rows)) {
        g_warning("shard %u cannot understand %s, which stays with its old shard",
                  worker->options.shard, resident->address);
        return false;
    }
    if (move->has_live && resident->kind->unpack_live != NULL) {
        resident->kind->unpack_live(resident->actor, &move->live, now_ms);
    }
    resident_forget_parting(resident);
    Warren__Residence here = WARREN__RESIDENCE__INIT;
    here.generation = move->placement->generation;
    resident_set_residence(resident, &here);
    write_residence(worker, resident, *move->rows);
    resident->awaited = resident->written;
    resident->active_at_ms = now_ms;
    directory_learn(worker->options.directory, resident->address,
                    (placement_t){worker->options.shard, here.generation});
    return true;
}

static void take_incoming(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    Warren__Relocation *move = g_steal_pointer(&resident->incoming);
    if (move->placement->generation <= resident->residence.generation ||
        move_in(worker, resident, move, now_ms)) {
        confirm(worker, resident, resident->incoming_from, move->placement);
    }
    record_free(move);
    worker_run_soon(worker, resident);
}

/* --- The turn of an actor that is not here. --- */

static void set_unplaced(worker_t *worker, resident_t *resident, bool is_unplaced)
{
    worker->unplaced += (guint)is_unplaced - (guint)resident->is_unplaced;
    resident->is_unplaced = is_unplaced;
}

/* Keeps its envelopes a while if they cannot be passed on, and then forgets the resident. */
static void stand_by(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    if (is_placed_elsewhere(worker, resident->address)) {
        forward_inbox(worker, resident);
    }
    int64_t give_up_at_ms = resident->active_at_ms + WAIT_FOR_ACTOR_MS;
    if (resident->inbox.count > 0 && now_ms < give_up_at_ms) {
        alarm_set(worker->alarms, &resident->alarm, give_up_at_ms);
    } else if (!commit_gate_is_committed(worker->house.gate, resident->written)) {
        worker_run_after_commit(worker, resident);
    } else {
        set_unplaced(worker, resident, false);
        worker_remove_resident(worker, resident);
    }
}

static void ask_store_if_need_be(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    placement_settle_estate(worker->options.directory, resident->address);
    placement_t placement;
    bool is_placed = directory_placement(worker->options.directory, resident->address, &placement);
    set_unplaced(worker, resident, !is_placed);
    bool is_expected_here = is_placed && !is_placed_elsewhere(worker, resident->address);
    bool must_load = resident->incoming != NULL || resident->has_stored_mail ||
                     resident_is_leaving(resident) ||
                     (is_expected_here && resident->inbox.count > 0);
    if (now_ms < resident->retry_at_ms) {
        alarm_set(worker->alarms, &resident->alarm, resident->retry_at_ms);
    } else if (!commit_gate_is_committed(worker->house.gate, resident->written)) {
        worker_run_after_commit(worker, resident);
    } else if (must_load) {
        set_unplaced(worker, resident, false);
        if (!worker->is_holding_rooms || resident->kind != &room_kind) {
            request_load(worker, resident);
        }
    } else {
        directory_want(worker->options.directory, resident->address);
        stand_by(worker, resident, now_ms);
    }
}

void lodging_take_turn(worker_t *worker, resident_t *resident, int64_t now_ms)
{
    if (resident->knowledge == KNOWLEDGE_NONE) {
        ask_store_if_need_be(worker, resident, now_ms);
    } else if (resident->knowledge == KNOWLEDGE_ASKED) {
        return;
    } else if (resident->incoming != NULL) {
        take_incoming(worker, resident, now_ms);
    } else if (resident->parting_rows != NULL) {
        if (now_ms >= resident->retry_at_ms) {
            send_relocation(worker, resident, now_ms);
        }
        if (is_placed_elsewhere(worker, resident->address)) {
            forward_inbox(worker, resident);
        }
        alarm_set(worker->alarms, &resident->alarm, resident->retry_at_ms);
    } else {
        stand_by(worker, resident, now_ms);
    }
}
