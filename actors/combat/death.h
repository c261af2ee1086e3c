/* Deaths. Each is one durable step, with all that follows from it. */
#pragma once

#include "actors/room/entity.h"

/* A player may leave the room by it, so for a player it is only for `wake`. `killer` may be NULL.
 */
void death_take(room_t *room, entity_t *victim, entity_t *killer, step_t *step);
