#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "messages/mapping.h"

enum {
    HOURS_PER_DAY = 24,
    /* No shop sells below this and none pays above it, so no round of trades makes a profit. */
    RATE_AT_VALUE = 100,
    SELL_RATE_MAX = 10000,
};

/* A shop stays open to the end of its closing hour. */
static bool is_open(const circle_shop_t *source, int hour)
{
    const int *hours = source->hours;
    return hour >= hours[0] && (hour <= hours[1] || (hour >= hours[2] && hour <= hours[3]));
}

static void convert_hours(arena_t *arena, const circle_shop_t *source, Warren__ShopDef *shop)
{
    int opens = 0;
    while (opens < HOURS_PER_DAY) {
        int closes = opens;
        while (closes < HOURS_PER_DAY && is_open(source, closes)) {
            closes++;
        }
        if (closes > opens) {
            *APPEND(arena, shop->hours, shop->n_hours) =
                closes - opens == HOURS_PER_DAY
                    ? arena_strdup(arena, "always")
                    : arena_printf(arena, "%02d:00-%02d:00", opens, closes);
        }
        opens = closes + 1;
    }
}

/* A factor that is not a number gives `least`. */
static uint32_t rate_of(double factor, uint32_t least, uint32_t most)
{
    double rounded = factor * RATE_AT_VALUE + 0.5;
    return rounded > least ? (uint32_t)MIN(rounded, most) : least;
}

static void convert_products(conversion_t *conversion, const circle_shop_t *source,
                             Warren__ShopDef *shop)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < source->products.count; i++) {
        int number = source->products.numbers[i];
        Warren__ItemDef *item = conversion_find(conversion->items, number);
        if (item == NULL || item->fixed || conversion_coins_in(conversion, number) > 0) {
            conversion->omitted[OMITTED_SHOP_PRODUCTS]++;
        } else if (g_hash_table_add(listed, item)) {
            item->has_value = true;
            item->value = MAX(item->value, 1); /* Shops give nothing away. */
            *APPEND(conversion->arena, shop->sells, shop->n_sells) = item->id;
        }
    }
}

static void convert_wants(conversion_t *conversion, const circle_shop_t *source,
                          Warren__ShopDef *shop)
{
    bool is_listed[CIRCLE_TYPES] = {0};
    for (size_t i = 0; i < source->buy_count; i++) {
        int type = circle_type_at_start(source->buys[i]);
        if (conversion->tagged_types[type] && !is_listed[type]) {
            is_listed[type] = true;
            *APPEND(conversion->arena, shop->buys, shop->n_buys) =
                arena_strdup(conversion->arena, circle_type_tag(type));
        }
    }
}

static Warren__ShopDef *new_shop(conversion_t *conversion, const circle_shop_t *source)
{
    Warren__ShopDef *shop = mapping_new_message(conversion->arena, &warren__shop_def__descriptor);
    convert_products(conversion, source, shop);
    convert_wants(conversion, source, shop);
    shop->has_sell_rate = true;
    shop->sell_rate = rate_of(source->sell_factor, RATE_AT_VALUE, SELL_RATE_MAX);
    shop->has_buy_rate = true;
    shop->buy_rate = rate_of(source->buy_factor, 0, RATE_AT_VALUE);
    convert_hours(conversion->arena, source, shop);
    return shop;
}

/* A shopkeeper never fights, needs no purse, and leaves home only if the shop has other rooms. */
static void install(const circle_shop_t *source, Warren__ShopDef *shop, Warren__CreatureDef *keeper)
{
    keeper->shop = shop;
    keeper->aggressive = false;
    keeper->has_assists = false;
    keeper->pursuit->mode = WARREN__PURSUIT_DEF__MODE__NONE;
    keeper->n_carries = 0;
    if (source->rooms.count <= 1) {
        keeper->wander = NULL;
    }
}

/* NULL if nothing is. */
static const char *what_is_wrong(const Warren__ShopDef *shop, const Warren__CreatureDef *keeper)
{
    if (keeper == NULL) {
        return "has a keeper who does not exist";
    }
    if (keeper->shop != NULL) {
        return "has the keeper of an earlier shop";
    }
    if (shop->n_sells == 0 && shop->n_buys == 0) {
        return "has nothing to sell or buy";
    }
    return shop->n_hours == 0 ? "is never open" : NULL;
}

void conversion_add_shop(conversion_t *conversion, const circle_shop_t *source)
{
    Warren__CreatureDef *keeper = conversion_find(conversion->creatures, source->keeper);
    Warren__ShopDef *shop = new_shop(conversion, source);
    const char *fault = what_is_wrong(shop, keeper);
    if (fault != NULL) {
        problems_add(conversion->warnings, source->record.place, "shop %d %s; skipped",
                     source->record.number, fault);
        conversion->omitted[OMITTED_BAD_SHOPS]++;
        return;
    }
    install(source, shop, keeper);
    conversion->omitted[OMITTED_SHOP_MANNERS]++;
}
