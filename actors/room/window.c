#include "actors/room/window.h"

#include "actors/room/chance.h"
#include "actors/room/family.h"

/* Seeds stay exact as JSON numbers. */
#define SEED_MASK ((UINT64_C(1) << 53) - 1)

int64_t window_ends_at_ms(const room_t *room)
{
    if (room->def == NULL) {
        return STEP_NEVER;
    }
    if (!room->state->has_seed) {
        return 0;
    }
    return step_time_after(room->state->last_reset_at_ms, room->def->reset_every_millis);
}

static uint64_t next_seed(const room_t *room, const step_t *step)
{
    const Warren__WorldDef *world = world_content(room->world)->world;
    uint64_t root = world->has_seed ? world->seed : step->setting->seed;
    chance_t chance = chance_for(root, room->id, room->state->resets + 1);
    return chance_next(&chance) & SEED_MASK;
}

uint64_t window_seed(const room_t *room, const step_t *step)
{
    return room->state->has_seed ? room->state->seed : next_seed(room, step);
}

static void refresh(room_t *room, step_t *step)
{
    int64_t every_ms = room_rules(room)->rooms->recheck_every_millis;
    room->recheck_at_ms = step_time_after(step->now_ms, every_ms);
    families_refresh(room, step);
}

void window_reset(room_t *room, step_t *step)
{
    Warren__RoomState *state = room_edit(room);
    if (!state->has_seed) {
        RECORD_SET(state, created_at_ms, step->now_ms);
        RECORD_SET(state, last_active_at_ms, step->now_ms);
    }
    RECORD_SET(state, seed, next_seed(room, step));
    RECORD_SET(state, last_reset_at_ms, step->now_ms);
    RECORD_CLEAR(state, draws);
    state->resets++;
    step->is_durable = true;
    families_on_reset(room, step);
    refresh(room, step);
}

void window_refresh(room_t *room, step_t *step)
{
    if (step->now_ms >= window_ends_at_ms(room)) {
        window_reset(room, step);
    } else {
        refresh(room, step);
    }
}

void window_note_activity(room_t *room, const step_t *step)
{
    RECORD_SET(room->state, last_active_at_ms, step->now_ms);
}

void window_close(room_t *room)
{
    Warren__RoomState *state = room_edit(room);
    RECORD_CLEAR(state, seed);
    RECORD_CLEAR(state, draws);
    RECORD_CLEAR(state, created_at_ms);
    RECORD_CLEAR(state, last_reset_at_ms);
    RECORD_CLEAR(state, last_active_at_ms);
}
