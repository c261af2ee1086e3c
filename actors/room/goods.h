/* Granting and spending items and money, within the limits and with stacks joined. Nothing here
 * tells anybody. A NULL `holder` is the floor. */
#pragma once

#include "actors/room/chance.h"
#include "actors/room/items.h"

/* So many of one template. */
typedef struct {
    const Warren__ItemDef *def;
    uint32_t quantity;
    const Warren__ModifierDef *modifier; /* NULL to leave it to the template's chances. */
    const char *loot_group;              /* Set if the room's own loot: it does not expire. */
    const entity_t *claimant;            /* Set if that player alone may take it for a while. */
    bool keeps_to_group;                 /* It joins no stack but one of its `loot_group`. */
    const Warren__Spot *at;              /* Where they lie on a floor. NULL for the entry. */
} goods_t;

/* How many more things the holder, and whatever is around it, can take. */
uint32_t goods_space(const room_t *room, const entity_t *holder);

/* How much of that space the goods would take. */
uint32_t goods_bulk(const room_t *room, const goods_t *goods, const entity_t *holder);

/* Makes as much of the goods as fits. Returns the new items, or the stack that they joined.
 * With a NULL `chance`, no modifier is rolled. */
entity_list_t goods_grant(room_t *room, const goods_t *goods, entity_t *holder, cause_t cause,
                          chance_t *chance, step_t *step);

/* Gives a being its kit, and equips what that says. */
void goods_grant_kit(room_t *room, Warren__KitDef *const *kit, size_t count, entity_t *holder,
                     chance_t *chance, step_t *step);

/* The units of a template that a being carries, in unlocked containers too. */
uint64_t goods_count(const entity_t *being, const Warren__ItemDef *def, step_t *step);

/* Destroys that many of them, or all if there are fewer; loose ones first. Containers that hold
 * something are passed over. Returns the items that have shrunk or are gone. */
entity_list_t goods_spend(room_t *room, entity_t *being, const Warren__ItemDef *def,
                          uint64_t quantity, cause_t cause, step_t *step);
