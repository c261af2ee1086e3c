/* What shops ask and offer. Asking prices round up and offers round down, and no offer for a plain
 * item is above what any shop of the world asks for it. So no round of deals makes money. */
#pragma once

#include "actors/room/entity.h"

/* For one unit. It is at least 1. */
uint64_t price_asked(const Warren__ShopDef *shop, const Warren__ItemDef *def);

/* Whether the shop takes that sort of thing. None takes money. */
bool price_is_offered(const Warren__ShopDef *shop, const Warren__ItemDef *def);

/* For so many units of an item that has a template, given its modifier and its wear. What would be
 * above PAYMENT_MAX may be understated, but is still above it. */
uint64_t price_offered(const world_t *world, const Warren__ShopDef *shop, const entity_t *item,
                       uint32_t quantity);

enum {
    PAYMENT_MAX = STACK_QUANTITY_MAX /* To a player, in one deal. */
};
