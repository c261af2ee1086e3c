/* The surfaces of one tile: its floor, and the tops of the furniture on it. Heights are in steps.
 */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/entity.h"

enum {
    COLUMN_SECTIONS_MAX = 32
};

typedef struct {
    int32_t height;
    Warren__Object__Surface surface;
    entity_t *object; /* NULL for the floor. */
} section_t;

/* Furniture takes away each surface that it stands on or leaves too little headroom. */
typedef struct {
    size_t count; /* 0 where there is no tile. */
    section_t sections[COLUMN_SECTIONS_MAX];
} column_t;

void column_read(const room_t *room, tile_t tile, column_t *column);

/* Whether a walker at `height` can step to the section. */
bool column_can_step(const room_t *room, int32_t height, const section_t *section);

/* Whether such a walker could step to any surface of a tile; and to one that is for standing on. */
bool column_is_open(const room_t *room, tile_t tile, int32_t height);
bool column_has_standing_room(const room_t *room, tile_t tile, int32_t height);

/* The section that is not blocked and is nearest to `height`, however far. NULL if there is none.
 */
const section_t *column_nearest(const column_t *column, int32_t height);

/* Where something new would rest on a tile. */
typedef struct {
    int32_t height; /* FLOOR_NO_TILE where there is no tile. */
    bool supports;
    entity_t *object; /* The highest, or NULL for the floor. */
} summit_t;

/* As if `except`, which may be NULL, were not there. */
summit_t column_summit(const room_t *room, tile_t tile, const entity_t *except);
