/* How each player has done at each game in a room. */
#pragma once

#include "actors/games/game.h"

enum {
    SCORE_ROWS_MAX = 500, /* Past it, the row of whoever played longest ago goes. */
    SCORE_ROWS_SHOWN = 10,
};

/* For a contestant at the end of a match. The caller makes the step durable. */
void score_rows_add(room_t *room, const game_t *game, const entity_t *player, bool has_won);

/* Appends a line for each of the best, and one for the reader. */
void score_rows_describe(const room_t *room, const game_t *game, const entity_t *reader,
                         GString *out);
