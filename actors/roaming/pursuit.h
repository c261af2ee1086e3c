/* Creatures that follow a player out of a fight.
 *
 * A chase keeps its leash room and its end until the creature is back there, whoever its quarry
 * becomes. So no run of fights can draw a creature further, or keep it away for longer. */
#pragma once

#include "actors/room/family.h"

/* A player is about to walk out: those who fight the player give chase. */
void pursuit_on_flight(room_t *room, entity_t *player, const Warren__ExitDef *exit, step_t *step);

/* A player dies, falls asleep or teleports, and is hunted no more. */
void pursuit_call_off(room_t *room, entity_t *player);

/* In both, a pursuer that meets its quarry attacks. The creature need not be a pursuer. */
void pursuit_on_player_entered(room_t *room, entity_t *player, step_t *step);
void pursuit_on_arrival(room_t *room, entity_t *creature, step_t *step);

/* These two are for a creature that has a quarry. */
void pursuit_think(room_t *room, entity_t *creature, step_t *step);
void pursuit_on_turned_away(room_t *room, entity_t *creature, Warren__Code code, step_t *step);
