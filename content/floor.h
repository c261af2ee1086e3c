/* A room's floor: which tiles it has, and how high each is. */
#pragma once

#include "messages/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    FLOOR_SIDE_MAX = 128,
    FLOOR_STEPS_PER_UNIT = 4,
    FLOOR_NO_TILE = -1,
    OBJECT_HEIGHT_MAX = 40, /* In units. */
    OBJECT_SIDE_MAX = 32,
};

/* The numbers of a position or a size in a world's files. */
enum {
    AXIS_X,
    AXIS_Y,
    AXIS_COUNT,
};

/* Tile 0,0 is the top left. Rows that were written short are filled with `x`. */
typedef struct {
    int32_t width;
    int32_t depth;
    char **rows;
    int16_t *heights; /* In steps, or FLOOR_NO_TILE; row by row. */
} floor_t;

/* The result is in `arena`. NULL if the text is no floor; if one line is at fault, `*bad_line` is
 * then its number, from 1. Blank lines, and indentation that all rows share, count for nothing. */
floor_t *floor_parse(const char *text, arena_t *arena, uint32_t *bad_line, GError **error);

/* Its index in `heights`. */
int32_t floor_first_tile(const floor_t *floor);

/* In steps. FLOOR_NO_TILE for any place that is not a tile, however far off. */
int32_t floor_height(const floor_t *floor, int32_t x, int32_t y);

/* Rounds a height in units. */
int32_t floor_steps(double units);
