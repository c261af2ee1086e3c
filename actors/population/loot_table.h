/* Rolls loot tables. Nothing here changes the room. */
#pragma once

#include "actors/room/goods.h"

/* In a step's scratch memory. */
typedef struct {
    goods_t *goods;
    size_t count;
} haul_t;

/* Conditions ask about `player`, which may be NULL. A table inside itself, or more than
 * LOOT_DEPTH_MAX deep, yields nothing. */
haul_t loot_table_roll(const char *id, const room_t *room, const entity_t *player, chance_t *chance,
                       step_t *step);
