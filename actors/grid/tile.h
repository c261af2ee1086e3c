/* The geometry of tiles. Headings count eighths of a turn, clockwise from north, which is y - 1. */
#pragma once

#include "messages/content.pb-c.h"

#include <stdbool.h>

enum {
    HEADINGS = 8,
    HALF_TURN = HEADINGS / 2,
    QUARTER_TURN = HEADINGS / 4,
};

typedef struct {
    int32_t x;
    int32_t y;
} tile_t;

/* A rectangle of tiles, from its top left. */
typedef struct {
    tile_t corner;
    int32_t width;
    int32_t depth;
} area_t;

/* How near to an area is near enough. Each takes in those before it. */
typedef enum {
    REACH_ON,
    REACH_BESIDE, /* One tile away, but not across a corner. */
    REACH_AROUND,
} reach_t;

tile_t tile_of(const Warren__Spot *spot);
bool tile_equals(tile_t tile, tile_t other);

/* For numbers from outside. A tile that is far off any floor stays so, and nothing that is added to
 * it overflows. */
tile_t tile_bounded(int64_t x, int64_t y);

/* From two whole numbers in words. If either is not one, `*tile` is left alone. */
bool tile_parse(const char *x, const char *y, tile_t *tile);

/* The neighbour. Any heading will do: 9 is 1. */
tile_t tile_toward(tile_t tile, uint32_t heading);

/* The heading from a tile to another, by the signs of the differences. North for the same tile. */
uint32_t tile_heading_to(tile_t from, tile_t to);

area_t area_of_tile(tile_t tile);
int32_t area_size(area_t area);

/* Row by row, for an index below the size. */
tile_t area_tile(area_t area, int32_t index);

/* How far outside the area a tile is, across and down. Neither is negative. */
tile_t area_gap(area_t area, tile_t tile);

/* The square of that distance, so a tile beside is nearer than one across a corner. */
int32_t area_squared_distance(area_t area, tile_t tile);

bool area_is_reached(area_t area, tile_t from, reach_t reach);

/* False for up, down, in and out. */
bool heading_of_direction(Warren__Direction direction, uint32_t *heading);
Warren__Direction heading_direction(uint32_t heading);
