/* The eight phases of a teleport. Each is committed as it begins, and is left according to how
 * things stand, never on an event alone: so any of them can be taken up again after a restart. */
#pragma once

#include "actors/room/entity.h"

typedef Warren__Transit__Phase transit_phase_t;

/* The player must have a teleport under way, and a pad in use. */
void phases_enter(room_t *room, entity_t *player, transit_phase_t phase, step_t *step);

/* For each tick. It goes on if the phase is over, and may end the teleport. */
void phases_advance(room_t *room, entity_t *player, step_t *step);

/* The player is about to be posted to the far room. */
void phases_depart(room_t *room, entity_t *player, step_t *step);

/* For a player who comes with a teleport under way, from the mail or from sleep. The first only
 * sets the spot, before anybody sees; the second goes on with the teleport, or ends it. */
void phases_position(room_t *room, entity_t *player, const step_t *step);
void phases_resume(room_t *room, entity_t *player, bool has_slept, step_t *step);
