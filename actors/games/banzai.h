/* Battle Banzai. A tile's mode is its team times three plus its progress, or 0. */
#pragma once

#include "actors/games/game.h"

enum {
    BANZAI_LOCKED = 2, /* The last progress. */
    BANZAI_STAGES,
};

extern const game_t banzai_game;
extern const behavior_t banzai_pad_behavior;

/* 0 for a tile that is nobody's. */
Warren__Team banzai_team(const entity_t *tile);

typedef struct {
    entity_list_t *regions; /* Of tiles, the largest first. */
    size_t count;
} enclosures_t;

/* What the team's tiles, locked or not, shut off from the edge of the board, going four ways. The
 * board is the rectangle around all the tiles. It takes time in proportion to that. */
enclosures_t banzai_enclosures(const room_t *room, Warren__Team team, step_t *step);
