/* A room's floor: which tiles it has, and how high each is. */
#pragma once

#include "messages/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    FLOOR_SIDE_MAX = 128,
    FLOOR_STEPS_PER_UNIT = 4,
    FLOOR_NO_TILE = -1,
};

/* Tile 0,0 is the top left. Rows that were written short are filled with `x`. */
typedef struct {
    int32_t width;
    int32_t depth;
    char **rows;
    int16_t *heights; /* In steps, or FLOOR_NO_TILE; row by row. */
} floor_t;

/* The result is in `arena`. NULL if the text is no floor. */
floor_t *floor_parse(const char *text, arena_t *arena, GError **error);

/* In steps. FLOOR_NO_TILE for any place that is not a tile, however far off. */
int32_t floor_height(const floor_t *floor, int32_t x, int32_t y);

/* Rounds a height in units. */
int32_t floor_steps(double units);
