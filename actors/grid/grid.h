/* Rooms with a floor, and the tick that drives walkers and furniture.
 *
 * In a room with a floor, every being that is present and everything on the floor has a spot, bar
 * what hangs on the wall. A tick takes one step for each walker, runs the objects' tasks that are
 * due, and then the behaviors' cycles. A room ticks only while one of those needs it. */
#pragma once

#include "actors/room/family.h"

extern const family_t grid_family;

/* The first tick that is still to come and is not before `at_ms`. STEP_NEVER gives STEP_NEVER. */
int64_t grid_tick_from(const room_t *room, int64_t at_ms);
