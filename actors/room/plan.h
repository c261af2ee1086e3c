/* When a room next needs a turn, and what it does then. */
#pragma once

#include "actors/room/room.h"

/* Does all that is due. */
void plan_wake(room_t *room, step_t *step);

/* Follows each message and each wake. */
void plan_update(room_t *room, const step_t *step);

int64_t plan_deadline_ms(const room_t *room);
