/* The rooms of grid.h: the ring takes the top two rows, and the lanes are below it. */
#pragma once

#include "bench/grid.h"

enum {
    GRID_FIRST_LANE = 3, /* The row before it has the entry. */
    GRID_LANE_TILES = 16,
};

/* Sets the venue's `templates` and `room_fields`. */
void grid_world_furnish(venue_t *venue, const grid_plan_t *plan);
