/* Creatures, their shops, and the spawn groups that place them. */
#include "content/checks.h"

#include "content/daytime.h"
#include "content/world.h"

static GHashTable *set_of(char *const *words, size_t count)
{
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        g_hash_table_add(set, words[i]);
    }
    return set;
}

static bool is_bought(GHashTable *buys, const Warren__ItemDef *item)
{
    bool bought = g_hash_table_contains(buys, "anything");
    for (size_t i = 0; i < item->n_tags && !bought; i++) {
        bought = g_hash_table_contains(buys, item->tags[i]);
    }
    return bought;
}

/* For a shop that buys `item` back. */
static void check_rates(const checker_t *checker, const Warren__ShopDef *shop,
                        const Warren__ItemDef *item)
{
    const Warren__ShopRules *usual = checker->content->rules->shops;
    const uint32_t *sell_rate = shop->has_sell_rate ? &shop->sell_rate : &usual->sell_rate;
    const uint32_t *buy_rate = shop->has_buy_rate ? &shop->buy_rate : &usual->buy_rate;
    if (*buy_rate > *sell_rate && problems_is_sound(checker->problems, buy_rate)) {
        problems_add_at(checker->problems, shop,
                        "shop: buy_rate %u is above sell_rate %u, so players could buy '%s' and "
                        "sell it back at a profit for ever",
                        *buy_rate, *sell_rate, item->id);
    }
}

static void check_ware(const checker_t *checker, char *const *ware, const Warren__ItemDef *item,
                       const char *currency)
{
    if (g_str_equal(item->id, currency)) {
        problems_add_at(checker->problems, ware, "sells: '%s' is the shop's own currency", *ware);
    } else if (item->value == 0 && problems_is_sound(checker->problems, &item->value)) {
        problems_add_at(checker->problems, ware, "sells: item '%s' needs a value", *ware);
    } else if (item->fixed) {
        problems_add_at(checker->problems, ware, "sells: item '%s' is fixed in place", *ware);
    }
}

static void check_shop(const checker_t *checker, const Warren__ShopDef *shop)
{
    const char *currency = shop->currency;
    if (currency != NULL) {
        checks_require_money(checker, currency, &shop->currency, "currency");
    } else {
        currency = checker->content->rules->loot->currency;
        checks_require_money(checker, currency, shop, "shop");
    }
    g_autoptr(GHashTable) buys = set_of(shop->buys, shop->n_buys);
    g_autoptr(GHashTable) seen = set_of(NULL, 0);
    for (size_t i = 0; i < shop->n_sells; i++) {
        const Warren__ItemDef *item = catalog_find(checker->catalogs->items, shop->sells[i]);
        if (!g_hash_table_add(seen, shop->sells[i])) {
            problems_add_at(checker->problems, &shop->sells[i], "sells: '%s' is listed twice",
                            shop->sells[i]);
        } else if (item != NULL) {
            check_ware(checker, &shop->sells[i], item, currency);
            if (is_bought(buys, item)) {
                check_rates(checker, shop, item);
            }
        }
    }
}

static void check_schedule(const checker_t *checker, const Warren__SpawnDef *spawn,
                           const Warren__CreatureDef *creature)
{
    if (spawn->max_alive > 1) {
        problems_add_at(checker->problems, &spawn->max_alive,
                        "max_alive: must be 1 for a group with a schedule");
    }
    if (creature != NULL && creature->wander != NULL) {
        problems_add_at(checker->problems, &spawn->schedule,
                        "schedule: creature '%s' wanders, so it cannot keep one", creature->id);
    }
    bool is_taken[MINUTES_PER_DAY] = {0};
    for (size_t i = 0; i < spawn->n_schedule; i++) {
        char *const *from = &spawn->schedule[i]->from;
        uint32_t minute = 0;
        if (*from == NULL || !daytime_parse(*from, &minute)) {
            continue;
        }
        if (is_taken[minute]) {
            problems_add_at(checker->problems, from, "from: the schedule has %s twice", *from);
        }
        is_taken[minute] = true;
    }
}

static void check_spawn(const checker_t *checker, const Warren__SpawnDef *spawn, GHashTable *totals)
{
    const Warren__CreatureDef *creature =
        catalog_find(checker->catalogs->creatures, spawn->creature);
    const kit_total_t *of_template = g_hash_table_lookup(totals, creature);
    kit_total_t total = of_template != NULL ? *of_template : (kit_total_t){0};
    checks_run_on_kit(checker, &spawn->carries, spawn->n_carries, &total);
    checks_run_on_condition(checker, spawn->when);
    if (spawn->n_schedule > 0) {
        check_schedule(checker, spawn, creature);
    }
}

static void check_spawns(const checker_t *checker, const Warren__RoomDef *room, GHashTable *totals)
{
    uint64_t alive = 0;
    for (size_t i = 0; i < room->n_spawns; i++) {
        const Warren__SpawnDef *spawn = room->spawns[i];
        check_spawn(checker, spawn, totals);
        alive += problems_is_sound(checker->problems, &spawn->max_alive) ? spawn->max_alive : 0;
    }
    if (alive > ROOM_CREATURES_MAX) {
        problems_add_at(checker->problems, &room->spawns,
                        "spawns: make %" G_GUINT64_FORMAT " creatures, and a room holds at most %d",
                        alive, ROOM_CREATURES_MAX);
    }
}

void checks_run_on_creatures(const checker_t *checker)
{
    const Warren__WorldFile *content = checker->content;
    g_autoptr(GHashTable) totals = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (size_t i = 0; i < content->n_creatures; i++) {
        Warren__CreatureDef *creature = content->creatures[i];
        kit_total_t *total = g_new0(kit_total_t, 1);
        g_hash_table_insert(totals, creature, total);
        checks_run_on_kit(checker, &creature->carries, creature->n_carries, total);
        checks_run_on_armour(checker, creature->armour, creature->n_armour);
        if (creature->shop != NULL) {
            check_shop(checker, creature->shop);
        }
    }
    for (size_t i = 0; i < content->n_rooms; i++) {
        check_spawns(checker, content->rooms[i], totals);
    }
}
