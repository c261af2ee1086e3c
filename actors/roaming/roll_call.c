#include "actors/roaming/roll_call.h"

#include "actors/room/arrival.h"
#include "messages/address.h"

#include <string.h>

enum {
    PATIENCE_MS = 900,
    FIRST_PAUSE_MS = 1000,
};

typedef struct {
    GHashTable
        *awaited; /* The ids of the rooms that have yet to answer, borrowed from the world. */
    int64_t closes_at_ms;
    int64_t block;
    int64_t pause_ms; /* 0 before the first call of a block. */
    int64_t again_at_ms;
} roll_call_t;

static void roll_call_free(void *data)
{
    roll_call_t *call = data;
    g_hash_table_unref(call->awaited);
    g_free(call);
}

static roll_call_t *find_call(const room_t *room, const char *spawn_id)
{
    return room->roll_calls != NULL ? g_hash_table_lookup(room->roll_calls, spawn_id) : NULL;
}

static roll_call_t *call_for(room_t *room, const Warren__SpawnDef *spawn)
{
    if (room->roll_calls == NULL) {
        room->roll_calls = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, roll_call_free);
    }
    roll_call_t *call = find_call(room, spawn->id);
    if (call == NULL) {
        call = g_new0(roll_call_t, 1);
        call->awaited = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(room->roll_calls, spawn->id, call);
    }
    return call;
}

/* False if that is this room, or cannot be reached. */
static bool summon(const room_t *room, const char *room_id, const Warren__SpawnDef *spawn,
                   step_t *step)
{
    char *to = step_keep(step, address_of_room(room_id));
    if (strcmp(room_id, room->id) == 0 || !step_can_reach(step, to)) {
        return false;
    }
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_SUMMONS;
    envelope.summons = spawn->id;
    step_send(step, to, &envelope);
    return true;
}

static void ask(const room_t *room, roll_call_t *call, char *room_id, const Warren__SpawnDef *spawn,
                step_t *step)
{
    if (!g_hash_table_contains(call->awaited, room_id) && summon(room, room_id, spawn, step)) {
        g_hash_table_add(call->awaited, room_id);
    }
}

void roll_call_open(room_t *room, const spawn_site_t *site, int64_t block, step_t *step)
{
    roll_call_t *call = call_for(room, site->def);
    if (block != call->block) {
        call->block = block;
        call->pause_ms = 0;
        call->again_at_ms = 0;
    }
    if (step->now_ms < call->again_at_ms || g_hash_table_size(call->awaited) > 0) {
        return;
    }
    int64_t longest_ms = room_rules(room)->rooms->recheck_every_millis;
    int64_t doubled_ms = step_time_after(call->pause_ms, call->pause_ms);
    call->pause_ms = MAX(MIN(doubled_ms, longest_ms), FIRST_PAUSE_MS);
    call->again_at_ms = step_time_after(step->now_ms, call->pause_ms);
    /* Calls that overlap close together, or they could keep a player waiting without end. */
    int64_t others_close_at_ms = roll_call_deadline_ms(room);
    call->closes_at_ms = MIN(others_close_at_ms, step->now_ms + PATIENCE_MS);
    room->plan.is_stale = true;

    ask(room, call, site->home->id, site->def, step);
    for (size_t i = 0; i < site->def->n_schedule; i++) {
        ask(room, call, site->def->schedule[i]->room, site->def, step);
    }
}

void roll_call_beckon(room_t *room, const Warren__SpawnDef *spawn, step_t *step)
{
    roll_call_t *call = call_for(room, spawn);
    if (step->now_ms < call->again_at_ms) {
        return;
    }
    call->again_at_ms = room->recheck_at_ms;
    for (size_t i = 0; i < room->def->n_exits; i++) {
        if (room->def->exits[i]->to != NULL) {
            summon(room, room->def->exits[i]->to, spawn, step);
        }
    }
}

void roll_call_decline(const char *caller, const Warren__SpawnDef *spawn, step_t *step)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.body_case = WARREN__ENVELOPE__BODY_NO_SHOW;
    envelope.no_show = spawn->id;
    step_send(step, step_keep(step, address_of_room(caller)), &envelope);
}

int64_t roll_call_deadline_ms(const room_t *room)
{
    int64_t first_ms = STEP_NEVER;
    if (room->roll_calls == NULL) {
        return first_ms;
    }
    GHashTableIter calls;
    void *value = NULL;
    g_hash_table_iter_init(&calls, room->roll_calls);
    while (g_hash_table_iter_next(&calls, NULL, &value)) {
        const roll_call_t *call = value;
        if (g_hash_table_size(call->awaited) > 0) {
            first_ms = MIN(first_ms, call->closes_at_ms);
        }
    }
    return first_ms;
}

bool roll_call_is_open(const room_t *room)
{
    return roll_call_deadline_ms(room) != STEP_NEVER;
}

static void let_in_if_done(room_t *room, step_t *step)
{
    room->plan.is_stale = true;
    if (!roll_call_is_open(room)) {
        arrival_release(room, step);
    }
}

void roll_call_on_no_show(room_t *room, const char *sender, const char *spawn_id, step_t *step)
{
    roll_call_t *call = find_call(room, spawn_id);
    if (call != NULL && g_hash_table_remove(call->awaited, sender)) {
        let_in_if_done(room, step);
    }
}

void roll_call_on_arrival(room_t *room, const Warren__SpawnDef *spawn, step_t *step)
{
    if (find_call(room, spawn->id) != NULL) {
        g_hash_table_remove(room->roll_calls, spawn->id);
        let_in_if_done(room, step);
    }
}

static void close_call(void *spawn_id G_GNUC_UNUSED, void *call, void *context G_GNUC_UNUSED)
{
    g_hash_table_remove_all(((roll_call_t *)call)->awaited);
}

void roll_call_wake(room_t *room, step_t *step)
{
    if (step->now_ms >= roll_call_deadline_ms(room)) {
        g_hash_table_foreach(room->roll_calls, close_call, NULL);
        let_in_if_done(room, step);
    }
}
