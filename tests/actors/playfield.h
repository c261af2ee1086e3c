/* Rooms to play games in, with the furniture of Harbor's arenas. */
#pragma once

#include "tests/support/play.h"

enum {
    TICK_MS = 500
};

/* Harbor's arenas as they are. Players start in the room `start`. */
stage_t *playfield_harbor(const char *start);

/* Players start at 0,0 of the room `field`, which is on shard 0 and gives rights to all. `games` is
 * YAML for `rules.games`, `floor` has its rows parted by slashes, and `objects` are its placements.
 * The room has a timer, and an exit `out`. */
stage_t *playfield_new(const char *games, const char *floor, const char *objects);

/* Asserts that the puppet gets there, and returns all that it has read on the way. */
const char *playfield_walk(puppet_t *puppet, int x, int y);

/* Creates a player, who steps on that team's gate. */
puppet_t *playfield_join(stage_t *stage, const char *name, const char *team);

/* A row of the puppet's map, a character to a tile. It lasts until the puppet next reads. */
const char *playfield_row(puppet_t *puppet, int y);

#define assert_row(puppet, y, expected)                                \
    do {                                                               \
        const char *row_ = playfield_row(puppet, y);                   \
        cr_assert_str_eq(row_, expected, "row %d is \"%s\"", y, row_); \
    } while (0)
