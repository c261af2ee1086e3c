/* Decides which loads move in a cycle, all at once. Nothing here changes the room.
 *
 * What leaves a tile in the same cycle is not in the way, so a full belt moves as one and a full
 * ring turns. Every load is first taken to move. One that cannot is stopped, and those behind it
 * are looked at again. A load stops only once, so the work is linear. */
#pragma once

#include "actors/furniture/loads.h"

/* Returns whether anything is left moving. */
bool traffic_settle(loads_t *loads);

/* Afterwards: how far up a load's things go. It is never more than 0. */
int32_t traffic_rise(const loads_t *loads, const load_t *load);

/* The height that the tile ahead of a berth has, without what is leaving it. */
int32_t traffic_height_ahead(const loads_t *loads, const berth_t *berth);
