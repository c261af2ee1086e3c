/* Cleans away the rows of a room that players have left.
 *
 * Once it has been idle for a while, creatures that have strayed in end, which frees their places
 * at home. Once its window has ended too, the next player would cause a reset anyway: so its own
 * creatures and loot go, and its timers. What players have left stays until it expires, and
 * sleepers, doors, flags and variables stay for good. */
#pragma once

#include "actors/room/room.h"

void cleanup_if_due(room_t *room, step_t *step);

/* When there is next something to clean away. */
int64_t cleanup_alarm_ms(const room_t *room);
