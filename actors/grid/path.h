/* Finds the cheapest way over a floor, by A*. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/room.h"

typedef struct {
    area_t area;
    reach_t reach;
} goal_t;

/* One tile of a path, and the height to cross it at, as a Walk stores them. */
uint32_t path_pack(const room_t *room, tile_t tile, int32_t height);
tile_t path_tile(const room_t *room, uint32_t packed);
int32_t path_height(uint32_t packed);

/* Whether a tile is another being's. The entry tile is nobody's, so that all can come and go. */
bool path_is_taken(const room_t *room, tile_t tile);

/* Whether a being at that height could step onto a tile now. */
bool path_is_open(const room_t *room, tile_t tile, int32_t height);

/* Of packed tiles, the goal first. It is empty if `from` will do. NULL if there is no way, or none
 * within `path_nodes_max`. A path may end on a seat or a bed, but does not cross one. */
GArray *path_find(const room_t *room, const Warren__Spot *from, goal_t goal);

/* The same, and says whether it was the limit that ended the search. */
GArray *path_search(const room_t *room, const Warren__Spot *from, goal_t goal, bool *is_too_far);
