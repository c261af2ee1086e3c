#include "actors/roaming/chase.h"

#include "actors/combat/fight.h"
#include "actors/room/direction.h"
#include "actors/room/travel.h"
#include "messages/address.h"

enum {
    /* How long it may stand in one room on its way back, before it goes straight there. */
    WAY_BACK_PATIENCE_MS = 15000
};

const Warren__Chase *chase_of(const entity_t *creature)
{
    return creature_state(creature)->chase;
}

void chase_begin(room_t *room, entity_t *creature, int64_t ends_at_ms)
{
    Warren__Chase chase = WARREN__CHASE__INIT;
    chase.leash_room = room->id;
    chase.ends_at_ms = ends_at_ms;
    creature_edit(room, creature)->chase = record_copy(&chase.base);
}

void chase_end(room_t *room, entity_t *creature)
{
    Warren__CreatureState *state = creature_edit(room, creature);
    g_clear_pointer(&state->chase, record_free);
    RECORD_CLEAR(state, move_at_ms);
}

void chase_think_at(room_t *room, entity_t *creature, int64_t at_ms)
{
    Warren__CreatureState *state = creature_edit(room, creature);
    RECORD_SET(state, move_at_ms, at_ms);
}

void chase_pause(room_t *room, entity_t *creature, const step_t *step)
{
    chase_think_at(room, creature, step->now_ms + room_rules(room)->pursuit->delay_millis);
}

void chase_on_departure(room_t *room, entity_t *creature, const passage_t *passage)
{
    if (chase_of(creature) == NULL || passage->other_room == NULL) {
        return;
    }
    Warren__Chase *chase = creature_edit(room, creature)->chase;
    record_append_text(&chase->path, &chase->n_path, room->id);
    size_t kept = record_find_text(chase->path, chase->n_path, passage->other_room);
    while (chase->n_path > kept) {
        record_remove_text(chase->path, &chase->n_path, chase->n_path - 1);
    }
}

void chase_on_arrival(room_t *room, entity_t *creature, const step_t *step)
{
    const Warren__Chase *chase = chase_of(creature);
    if (chase->quarry == NULL && chase->n_path == 0) {
        chase_end(room, creature);
    } else {
        chase_pause(room, creature, step);
    }
}

static bool has_waited_enough(const entity_t *creature, const step_t *step)
{
    int64_t since_ms = MAX(chase_of(creature)->ends_at_ms, creature->record->state->moved_at_ms);
    return step->now_ms >= step_time_after(since_ms, WAY_BACK_PATIENCE_MS);
}

/* With its leash room gone from the world, it stays as a stray, which a cleanup will end. */
static void go_straight_back(room_t *room, entity_t *creature, step_t *step)
{
    const Warren__RoomDef *leash_room = world_room(room->world, chase_of(creature)->leash_room);
    if (leash_room == NULL) {
        chase_end(room, creature);
    } else if (!step->is_congested &&
               step_can_reach(step, step_keep(step, address_of_room(leash_room->id)))) {
        travel_send(room, creature, leash_room->id, step);
    }
}

void chase_head_back(room_t *room, entity_t *creature, step_t *step)
{
    const Warren__Chase *chase = chase_of(creature);
    if (chase->n_path == 0) {
        chase_end(room, creature);
        return;
    }
    chase_think_at(room, creature, step->now_ms + CHASE_RETRY_MS);
    if (fight_is_held(room, creature)) {
        return;
    }
    const Warren__ExitDef *exit = direction_exit_to(room->def, chase->path[chase->n_path - 1]);
    if (exit == NULL || has_waited_enough(creature, step)) {
        go_straight_back(room, creature, step);
    } else {
        travel_walk(room, creature, exit, NULL, step);
    }
}
