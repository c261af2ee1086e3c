/* Loot groups: what a room lays out at each reset, and again after a group's cooldown. */
#pragma once

#include "actors/room/entity.h"

/* NULL if the group has not been rolled in this window. */
const Warren__LootState *loot_groups_state(const room_t *room, const char *id);

/* Rolls the groups that are due. */
void loot_groups_refresh(room_t *room, step_t *step);

/* Makes every group due, for a new window. */
void loot_groups_rewind(room_t *room);
