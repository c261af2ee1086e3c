#include "actors/shops/prices.h"

#include "actors/room/chance.h"
#include "actors/room/items.h"

static bool has_text(char *const *list, size_t count, const char *text)
{
    return record_find_text(list, count, text) < count;
}

uint64_t price_asked(const Warren__ShopDef *shop, const Warren__ItemDef *def)
{
    uint64_t hundredths = (uint64_t)def->value * shop->sell_rate;
    return MAX((hundredths + PERCENT - 1) / PERCENT, 1);
}

bool price_is_offered(const Warren__ShopDef *shop, const Warren__ItemDef *def)
{
    if (def == NULL || def->currency) {
        return false;
    }
    bool is_wanted = has_text(shop->buys, shop->n_buys, "anything");
    for (size_t i = 0; i < def->n_tags && !is_wanted; i++) {
        is_wanted = has_text(shop->buys, shop->n_buys, def->tags[i]);
    }
    return is_wanted;
}

/* For one new, plain unit. */
static uint64_t hundredths_offered(const world_t *world, const Warren__ShopDef *shop,
                                   const Warren__ItemDef *def)
{
    uint64_t hundredths = (uint64_t)def->value * shop->buy_rate;
    const Warren__ShopDef *cheapest = world_cheapest_shop(world, def->id);
    return cheapest != NULL ? MIN(hundredths, price_asked(cheapest, def) * PERCENT) : hundredths;
}

/* Rounded down, and UINT64_MAX rather than overflow. */
static uint64_t scale(uint64_t amount, uint32_t times, uint32_t over)
{
    guint64 whole = 0;
    guint64 scaled = 0;
    bool fits = g_uint64_checked_mul(&whole, amount / over, times) &&
                g_uint64_checked_add(&scaled, whole, amount % over * times / over);
    return fits ? scaled : UINT64_MAX;
}

uint64_t price_offered(const world_t *world, const Warren__ShopDef *shop, const entity_t *item,
                       uint32_t quantity)
{
    uint64_t hundredths = hundredths_offered(world, shop, item->def);
    const Warren__ItemState *state = item_state(item);
    uint32_t durability_max = item_durability_max(world, item);
    if (durability_max > 0 && state->has_durability) {
        hundredths = scale(hundredths, MIN(state->durability, durability_max), durability_max);
    }
    const Warren__ModifierDef *modifier = item_modifier(world, item);
    if (modifier != NULL) {
        hundredths = scale(hundredths, modifier->value, PERCENT);
    }
    uint64_t price = scale(hundredths, quantity, PERCENT);
    return MIN(price, (uint64_t)PAYMENT_MAX + 1);
}
