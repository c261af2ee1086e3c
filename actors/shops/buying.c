/* Listing a shop's wares, and buying them. */
#include "actors/objects/object.h"
#include "actors/roaming/roaming.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "actors/room/view.h"
#include "actors/shops/keepers.h"
#include "actors/shops/prices.h"
#include "actors/shops/shop_verbs.h"
#include "actors/verbs/naming.h"

#include <string.h>

typedef struct {
    const entity_t *keeper;
    const Warren__ItemDef *def; /* NULL if nothing was found. */
    uint32_t quantity;
} order_t;

static const Warren__ItemDef *ware_at(const deed_t *deed, const entity_t *keeper, size_t index)
{
    return world_item(deed->room->world, keeper_shop(keeper)->sells[index]);
}

/* As much as goods_spend would take. */
static uint64_t count_purse(const deed_t *deed, const entity_t *keeper)
{
    const Warren__ItemDef *currency = keeper_currency(deed, keeper);
    entity_list_t carried = object_unsealed(entity_forest(&deed->player->contents, deed->step));
    uint64_t purse = 0;
    for (size_t i = 0; i < carried.count; i++) {
        const entity_t *item = carried.entities[i];
        purse += item->def == currency && item->nested == 0 ? item->record->quantity : 0;
    }
    return purse;
}

static Warren__Wares *view_wares(const deed_t *deed, const entity_t *keeper)
{
    step_t *step = deed->step;
    const Warren__ShopDef *shop = keeper_shop(keeper);
    Warren__Wares *wares = step_new(step, &warren__wares__descriptor);
    wares->keeper = view_thing(keeper, step);
    wares->purse = step_new(step, &warren__money__descriptor);
    wares->purse->currency = shop->currency;
    wares->purse->name = keeper_currency(deed, keeper)->name;
    wares->purse->amount = count_purse(deed, keeper);
    wares->wares = step_list(step, shop->n_sells);
    for (size_t i = 0; i < shop->n_sells; i++) {
        const Warren__ItemDef *def = ware_at(deed, keeper, i);
        Warren__Wares__Ware *ware = step_new(step, &warren__wares__ware__descriptor);
        ware->template_ = def->id;
        ware->name = def->name;
        ware->price = price_asked(shop, def);
        ware->art = def->art;
        wares->wares[wares->n_wares++] = ware;
    }
    return wares;
}

static char *mention_others(const deed_t *deed, entity_list_t keepers)
{
    GString *text = g_string_new("Also keeping shop here: ");
    for (size_t i = 1; i < keepers.count; i++) {
        g_string_append_printf(text, "%s%s", i > 1 ? ", " : "", entity_name(keepers.entities[i]));
    }
    g_string_append(text, ". Try 'list NAME'.");
    return step_keep(deed->step, g_string_free(text, false));
}

void verb_list(deed_t *deed)
{
    entity_list_t keepers = keepers_named(deed, deed->action.target);
    if (keepers.count == 0 || !keeper_check_service(deed, keepers.entities[0])) {
        return;
    }
    deed->reply.message = keepers.count > 1 ? mention_others(deed, keepers) : NULL;
    deed->reply.body_case = WARREN__REPLY__BODY_WARES;
    deed->reply.wares = view_wares(deed, keepers.entities[0]);
}

/* "bread" means bread before it means a bread knife. */
static bool is_whole_name(const phrase_t *phrase, const Warren__ItemDef *def)
{
    phrase_t name = phrase_parse(def->name, phrase->step);
    return g_strv_length(name.words) == g_strv_length(phrase->words);
}

static order_t find_by_name(const deed_t *deed, entity_list_t keepers, const char *text)
{
    phrase_t phrase = phrase_parse(text, deed->step);
    order_t found = {0};
    size_t matches = 0;
    for (size_t k = 0; k < keepers.count; k++) {
        const entity_t *keeper = keepers.entities[k];
        for (size_t i = 0; i < keeper_shop(keeper)->n_sells; i++) {
            const Warren__ItemDef *def = ware_at(deed, keeper, i);
            order_t order = {.keeper = keeper, .def = def, .quantity = 1};
            if (strcmp(def->id, text) == 0) {
                return order;
            }
            if (phrase.is_all ||
                !phrase_matches_words(&phrase, def->name, def->keywords, def->n_keywords)) {
                continue;
            }
            if (phrase.ordinal == 0 && is_whole_name(&phrase, def)) {
                return order;
            }
            matches++;
            if (matches == MAX(phrase.ordinal, 1)) {
                found = order;
            }
        }
    }
    return found;
}

/* The place that "2" or "#2" gives in some keeper's list, or 0. */
static size_t read_number(const char *text, entity_list_t keepers)
{
    size_t longest = 0;
    for (size_t i = 0; i < keepers.count; i++) {
        longest = MAX(longest, keeper_shop(keepers.entities[i])->n_sells);
    }
    guint64 number = 0;
    const char *digits = text[0] == '#' ? text + 1 : text;
    return g_ascii_string_to_unsigned(digits, 10, 0, longest, &number, NULL) ? number : 0;
}

/* `number` is the place in the first keeper's list, or 0 to go by name. */
static order_t find_order(const deed_t *deed, entity_list_t keepers, size_t number)
{
    const Warren__Action *action = &deed->action;
    const entity_t *first = keepers.entities[0];
    order_t order = {.keeper = first};
    if (number > 0) {
        order.def = ware_at(deed, first, number - 1);
    } else {
        order = find_by_name(deed, keepers, action->target);
    }
    order.quantity = action->has_quantity ? action->quantity : 1;
    if (!action->has_quantity || number > 0) {
        return order;
    }
    /* The number may be part of a name: "10 foot pole". */
    char *whole = arena_printf(deed->step->scratch, "%u %s", action->quantity, action->target);
    order_t single = find_by_name(deed, keepers, whole);
    return single.def != NULL ? single : order;
}

static bool check_order(deed_t *deed, const order_t *order, uint64_t price)
{
    uint64_t purse = count_purse(deed, order->keeper);
    if (purse / price < order->quantity) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "You cannot afford that: %s costs %s%s, and "
                    "you have %s.",
                    order->def->name, keeper_money(deed, order->keeper, price),
                    order->quantity > 1 ? " each" : "", keeper_money(deed, order->keeper, purse));
        return false;
    }
    goods_t goods = {.def = order->def, .quantity = order->quantity};
    if (goods_bulk(deed->room, &goods, deed->player) > goods_space(deed->room, deed->player)) {
        deed_refuse(deed, WARREN__CODE__FULL, "You cannot carry more than %d things.", CARRIED_MAX);
        return false;
    }
    return true;
}

static void fill_order(deed_t *deed, const order_t *order, uint64_t cost)
{
    room_t *room = deed->room;
    step_t *step = deed->step;
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__BUY, deed->player};
    const Warren__ItemDef *currency = keeper_currency(deed, order->keeper);
    goods_t goods = {.def = order->def, .quantity = order->quantity};
    roaming_detain(room, room_entity(room, order->keeper->record->id), step);
    entity_list_t spent = goods_spend(room, deed->player, currency, cost, cause, step);
    entity_list_t made = goods_grant(room, &goods, deed->player, cause, NULL, step);

    story_t story = {.kind = "buy",
                     .pattern = "$A {buy|buys} $W from $T.",
                     .actor = deed->player,
                     .target = order->keeper,
                     .thing = made.entities[0],
                     .others = {.entities = step_list(step, spent.count + made.count)},
                     .amount = (int64_t)cost};
    for (size_t i = 1; i < made.count; i++) {
        story.others.entities[story.others.count++] = made.entities[i];
    }
    for (size_t i = 0; i < spent.count; i++) {
        story.others.entities[story.others.count++] = spent.entities[i];
    }
    story.words = arena_printf(step->scratch, "%s for %s",
                               keeper_goods(deed, order->def->name, order->quantity),
                               keeper_money(deed, order->keeper, cost));
    story_tell(room, &story, step);
}

void verb_buy(deed_t *deed)
{
    entity_list_t keepers = keepers_named(deed, deed->action.other);
    if (keepers.count == 0) {
        return;
    }
    size_t number = read_number(deed->action.target, keepers);
    if (number > 0 && keepers.count > 1) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "From whose list? Try 'buy %zu from NAME'.",
                    number);
        return;
    }
    order_t order = find_order(deed, keepers, number);
    if (!keeper_check_service(deed, order.def != NULL ? order.keeper : keepers.entities[0])) {
        return;
    }
    if (order.def == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "That is not sold here. Try 'list'.");
        return;
    }
    uint64_t price = price_asked(keeper_shop(order.keeper), order.def);
    if (check_order(deed, &order, price)) {
        fill_order(deed, &order, price * order.quantity);
    }
}
