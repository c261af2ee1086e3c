/* Freeze: its match in freeze.c, its snowballs in freeze_snowballs.c, and its blocks and their
 * power-ups in freeze_blocks.c. */
#pragma once

#include "actors/games/game.h"

/* The modes of a block. A tile has only the first two. */
enum {
    FREEZE_INTACT,
    FREEZE_TARGETED, /* A snowball lies on it. */
    FREEZE_BROKEN,
    FREEZE_FIRST_POWER_UP,
};

extern const game_t freeze_game;
extern const behavior_t freeze_tile_behavior;
extern const behavior_t freeze_block_behavior;

/* NULL unless `entity`, which may be NULL, plays in a match of Freeze and has a life left. */
const Warren__Contestant *freeze_survivor(const entity_t *entity);

/* A snowball of `thrower`'s has reached a survivor. */
void freeze_hit(room_t *room, entity_t *victim, entity_t *thrower, step_t *step);

void freeze_throw(deed_t *deed, entity_t *target);
void freeze_burst_due(room_t *room, step_t *step);
void freeze_melt_all(room_t *room, step_t *step);
uint32_t freeze_snowballs_in_hand(const room_t *room, const entity_t *player);

bool freeze_is_intact_block(const entity_t *entity);
void freeze_break_block(room_t *room, entity_t *block, entity_t *thrower, step_t *step);
