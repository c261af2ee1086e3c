#include "actors/roaming/flight.h"

#include "actors/combat/fight.h"
#include "actors/roaming/chase.h"
#include "actors/roaming/exits.h"
#include "actors/room/travel.h"
#include "content/room_flags.h"

enum {
    HIDING_MS = 30000
};

bool flight_is_wanted(const room_t *room, const entity_t *creature)
{
    return fight_is_routed(creature) && fighter_state(creature)->band == WARREN__BAND__FAR &&
           entity_target(room, creature) != NULL;
}

void flight_begin(room_t *room, entity_t *creature, const step_t *step)
{
    int64_t delay_ms = room_rules(room)->pursuit->delay_millis;
    chase_begin(room, creature, step->now_ms + delay_ms + HIDING_MS);
    chase_pause(room, creature, step);
}

/* In a safe room nobody could finish it off. */
static bool is_refuge(const Warren__RoomDef *room, const void *context G_GNUC_UNUSED)
{
    return !room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__NO_WANDER) &&
           !room_def_has_flag(room, WARREN__ROOM_DEF__FLAG__SAFE);
}

void flight_think(room_t *room, entity_t *creature, step_t *step)
{
    const Warren__Chase *chase = chase_of(creature);
    if (chase->n_path > 0) {
        chase_think_at(room, creature, chase->ends_at_ms);
        return;
    }
    if (!flight_is_wanted(room, creature)) {
        chase_end(room, creature);
        return;
    }
    chase_think_at(room, creature, step->now_ms + CHASE_RETRY_MS);
    const Warren__ExitDef *exit = exits_pick(room, creature, is_refuge, NULL, step);
    if (exit != NULL) {
        travel_walk(room, creature, exit, NULL, step);
    }
}
