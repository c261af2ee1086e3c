/* Health going down and up. A wound is three calls: take it, tell of it, and settle it. */
#pragma once

#include "actors/room/entity.h"

/* Keeps a player from swinging for a while, so that a life that is spared wins no fight. */
void wounds_reel(room_t *room, entity_t *player, const step_t *step);

/* Returns the health lost. A player with no link keeps the last point, and reels. */
uint32_t wounds_take(room_t *room, entity_t *victim, uint32_t amount, const step_t *step);

/* Kills a creature that has no health left. A player is left for `wake`, with the killer as its
 * target. `source` may be NULL. */
void wounds_settle(room_t *room, entity_t *victim, entity_t *source, step_t *step);

/* Returns the health gained. */
uint32_t wounds_mend(room_t *room, entity_t *being, uint64_t amount);

/* Counts the rest that a being has had, and fits a player's health to the rules. Returns whether
 * its health changed. */
bool wounds_rest(room_t *room, entity_t *being, step_t *step);

/* When wounds_rest next has something to do. */
int64_t wounds_rest_at_ms(const room_t *room, const entity_t *being);
