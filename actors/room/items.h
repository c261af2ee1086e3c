/* The elementary changes to items. Each makes the step durable, and writes the ledger and the
 * room's tallies. None checks a limit or tells anybody. A NULL `holder` is the floor.
 *
 * What is left in a room expires, unless a loot group put it there or the room is for storage. */
#pragma once

#include "actors/room/entity.h"

/* Why an item changes, for the ledger. */
typedef struct {
    Warren__LedgerEntry__Cause kind;
    const entity_t *player; /* Who did it, or NULL. */
} cause_t;

/* The item is then neither equipped nor claimed. */
void item_move(room_t *room, entity_t *item, entity_t *holder, cause_t cause, step_t *step);

/* Makes an item from nothing, or ends one with all that it holds. */
entity_t *item_create(room_t *room, const Warren__ItemDef *def, uint32_t quantity, entity_t *holder,
                      cause_t cause, step_t *step);
void item_destroy(room_t *room, entity_t *item, cause_t cause, step_t *step);

/* Parts `quantity`, which is less than all, from a stack. Returns the new stack beside it. */
entity_t *item_split(room_t *room, entity_t *stack, uint32_t quantity, const entity_t *player,
                     step_t *step);

/* Adds `item` to `stack`, and ends it. */
void item_join(room_t *room, entity_t *stack, entity_t *item, const entity_t *player, step_t *step);

/* Lets only `player` take the item, for a while. A NULL `player` does nothing. */
void item_claim(room_t *room, entity_t *item, const entity_t *player, const step_t *step);

/* Gives a new item a quality, and the durability that goes with it. */
void item_modify(room_t *room, entity_t *item, const Warren__ModifierDef *modifier);

/* NULL if it has none, or that has left the world. */
const Warren__ModifierDef *item_modifier(const world_t *world, const entity_t *item);

/* What the item had when it was new. 0 if it never wears out. */
uint32_t item_durability_max(const world_t *world, const entity_t *item);
