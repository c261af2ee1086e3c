/* Line of sight. It is symmetric: whoever sees another is seen by them.
 *
 * A tile between two others hides them from each other if furniture on it blocks sight, or if its
 * floor is a headroom or more above both. Beings and gaps in the floor hide nothing. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/entity.h"

/* Whether `being` sees any tile of the thing, or of whatever holds it. Without a floor, it does. */
bool sight_reaches(const room_t *room, const entity_t *being, const entity_t *thing);

/* Whether each tile, by its layout_index, is seen from one. It is in the step's scratch memory. */
bool *sight_survey(const room_t *room, tile_t from, step_t *step);
