/* What is on each tile. This is an index of the room's entities, and is built again when asked for
 * after a thing has moved: so to move many things, first plan, then move them all.
 *
 * A list lasts until the next thing moves. Copy it, with entity_list_copy, to change things on the
 * way through. Any tile may be asked about, on the floor or not. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/entity.h"

/* False for every tile of a room that has no floor. */
bool layout_is_tile(const room_t *room, tile_t tile);

/* What stands and lies on a tile: furniture from the bottom up, and then loose items. */
entity_list_t layout_things_at(const room_t *room, tile_t tile);

/* The placed objects that have the behavior, oldest first. It works without a floor too. */
entity_list_t layout_with_behavior(const room_t *room, Warren__Object__Behavior behavior);

/* How many beings are on a tile. */
uint32_t layout_crowd_at(const room_t *room, tile_t tile);

/* Those beings, in the step's scratch memory. */
entity_list_t layout_beings_in(const room_t *room, area_t area, step_t *step);

/* For motion.c, before a being that is present changes tile. */
void layout_note_step(const room_t *room, tile_t from, tile_t to);

/* The room must have a floor, and a tile must be within its rectangle. Indexes are below the size.
 */
size_t layout_size(const room_t *room);
size_t layout_index(const room_t *room, tile_t tile);
tile_t layout_tile(const room_t *room, size_t index);

void layout_free(layout_t *layout);
