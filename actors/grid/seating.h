/* Fits what was stored to the room's floor as the world's files now have it. */
#pragma once

#include "actors/room/entity.h"

/* Call it after a load, and after `room->ground` changes, before anything reads a spot. Whatever
 * has no valid spot gets one, stacks settle where the floor's height has changed, and walks that no
 * longer fit end. What is in order is left untouched. Players who are awake need a new snapshot. */
void seating_repair(room_t *room, step_t *step);
