/* A placement with `to` fills a rectangle. It is checked as it is written, and then gives way to
 * one placement for each object. `floor` is the room's, or NULL. */
#pragma once

#include "content/defaults.h"
#include "content/floor.h"

/* Whether the room's rectangles can be expanded. */
bool rectangles_check(const filler_t *filler, const Warren__RoomDef *room, const floor_t *floor);

/* The new placements share their rectangle's `to` until they are given their ids. */
void rectangles_expand(const filler_t *filler, Warren__RoomDef *room, const floor_t *floor);
