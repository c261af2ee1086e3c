/* Selling to a shop, and asking what it would pay. */
#include "actors/roaming/roaming.h"
#include "actors/room/goods.h"
#include "actors/room/story.h"
#include "actors/shops/keepers.h"
#include "actors/shops/prices.h"
#include "actors/shops/shop_verbs.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/uncarried.h"

#include <inttypes.h>

/* All or part of one item. */
typedef struct {
    entity_t *item;
    uint32_t quantity;
    uint64_t price;
} lot_t;

/* A deal, worked out in full before anything changes. */
typedef struct {
    const entity_t *keeper;
    lot_t *lots;
    size_t count;
    uint64_t units;
    uint64_t payment;
    const char *objection; /* To the first thing that was passed over. */
} sale_t;

/* NULL if the lot can be sold. */
static const char *object_to(const deed_t *deed, const entity_t *keeper, const lot_t *lot)
{
    arena_t *scratch = deed->step->scratch;
    const char *name = story_name(lot->item, deed->step);
    if (!price_is_offered(keeper_shop(keeper), lot->item->def)) {
        return arena_printf(scratch, "%s has no use for %s.", keeper_subject(deed, keeper), name);
    }
    if (item_state(lot->item)->has_slot) {
        return arena_printf(scratch, "Remove %s first.", name);
    }
    if (lot->item->nested > 0) {
        return arena_printf(scratch, "Empty %s first.", name);
    }
    if (lot->price == 0) {
        return arena_printf(scratch, "%s would give nothing for %s.", keeper_subject(deed, keeper),
                            keeper_goods(deed, name, lot->quantity));
    }
    return NULL;
}

static sale_t draw_up(const deed_t *deed, const entity_t *keeper, entity_list_t matches,
                      bool is_all)
{
    const Warren__Action *action = &deed->action;
    sale_t sale = {.keeper = keeper};
    sale.lots = arena_alloc_raw(deed->step->scratch, matches.count * sizeof(lot_t));
    uint64_t wanted = action->has_quantity ? action->quantity : UINT64_MAX;
    for (size_t i = 0; i < matches.count && wanted > 0; i++) {
        lot_t lot = {.item = matches.entities[i]};
        lot.quantity = (uint32_t)MIN(wanted, lot.item->record->quantity);
        if (lot.item->def != NULL) {
            lot.price =
                price_offered(deed->room->world, keeper_shop(keeper), lot.item, lot.quantity);
        }
        const char *objection = object_to(deed, keeper, &lot);
        if (objection != NULL) {
            sale.objection = sale.objection != NULL ? sale.objection : objection;
            continue;
        }
        sale.lots[sale.count++] = lot;
        sale.units += lot.quantity;
        sale.payment += lot.price;
        wanted = action->has_quantity || is_all ? wanted - lot.quantity : 0;
    }
    return sale;
}

static bool check_sale(deed_t *deed, const sale_t *sale)
{
    if (!keeper_check_service(deed, sale->keeper)) {
        return false;
    }
    bool is_short = sale->units < (deed->action.has_quantity ? deed->action.quantity : 1);
    if (is_short && sale->objection != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s", sale->objection);
        return false;
    }
    if (is_short) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You can find only %" PRIu64 " of those.",
                    sale->units);
        return false;
    }
    if (sale->payment > PAYMENT_MAX) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s cannot pay more than %s at once.",
                    keeper_subject(deed, sale->keeper),
                    keeper_money(deed, sale->keeper, PAYMENT_MAX));
        return false;
    }
    return true;
}

/* The sale to the first keeper who would take anything. If there is none, it refuses. */
static bool agree_sale(deed_t *deed, sale_t *sale)
{
    entity_list_t keepers = keepers_named(deed, deed->action.other);
    if (keepers.count == 0) {
        return false;
    }
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_list_t matches =
        phrase_select(&phrase, entity_list(&deed->player->contents, deed->step));
    if (matches.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "%s", uncarried_reason(deed));
        return false;
    }
    *sale = draw_up(deed, keepers.entities[0], matches, phrase.is_all);
    for (size_t i = 1; i < keepers.count && sale->count == 0; i++) {
        const entity_t *keeper = keepers.entities[i];
        sale_t other = draw_up(deed, keeper, matches, phrase.is_all);
        if (other.count > 0 || price_is_offered(keeper_shop(keeper), matches.entities[0]->def)) {
            *sale = other;
        }
    }
    return check_sale(deed, sale);
}

/* Such as "a dagger (x2)", or "5 things" if they differ. */
static const char *describe_goods(const deed_t *deed, const sale_t *sale)
{
    const char *name = story_name(sale->lots[0].item, deed->step);
    for (size_t i = 1; i < sale->count; i++) {
        if (!g_str_equal(story_name(sale->lots[i].item, deed->step), name)) {
            return arena_printf(deed->step->scratch, "%" PRIu64 " things", sale->units);
        }
    }
    return keeper_goods(deed, name, sale->units);
}

void verb_value(deed_t *deed)
{
    sale_t sale;
    if (agree_sale(deed, &sale)) {
        deed->reply.message = arena_printf(
            deed->step->scratch, "%s would give %s for %s.", keeper_subject(deed, sale.keeper),
            keeper_money(deed, sale.keeper, sale.payment), describe_goods(deed, &sale));
    }
}

static bool has_space_for(const deed_t *deed, const sale_t *sale, const goods_t *money)
{
    uint32_t kept = deed->player->nested;
    for (size_t i = 0; i < sale->count; i++) {
        kept -= sale->lots[i].quantity == sale->lots[i].item->record->quantity;
    }
    uint32_t bulk = goods_bulk(deed->room, money, deed->player);
    return bulk == 0 || kept + bulk <= CARRIED_MAX;
}

static void close_sale(deed_t *deed, const sale_t *sale, const goods_t *money)
{
    room_t *room = deed->room;
    step_t *step = deed->step;
    roaming_detain(room, room_entity(room, sale->keeper->record->id), step);
    story_t story = {.kind = "sell",
                     .pattern = "$A {sell|sells} $W to $T.",
                     .actor = deed->player,
                     .target = sale->keeper,
                     .thing = sale->lots[0].item,
                     .others = {.entities = step_list(step, sale->count)},
                     .amount = (int64_t)sale->payment};
    story.words = arena_printf(step->scratch, "%s for %s", describe_goods(deed, sale),
                               keeper_money(deed, sale->keeper, sale->payment));
    cause_t cause = {WARREN__LEDGER_ENTRY__CAUSE__SELL, deed->player};
    for (size_t i = 0; i < sale->count; i++) {
        entity_t *item = sale->lots[i].item;
        if (i > 0) {
            story.others.entities[story.others.count++] = item;
        }
        if (sale->lots[i].quantity < item->record->quantity) {
            item = item_split(room, item, sale->lots[i].quantity, deed->player, step);
        }
        item_destroy(room, item, cause, step);
    }
    entity_list_t paid = goods_grant(room, money, deed->player, cause, NULL, step);
    story.others.entities[story.others.count++] = paid.entities[0];
    story_tell(room, &story, step);
}

void verb_sell(deed_t *deed)
{
    sale_t sale;
    if (!agree_sale(deed, &sale)) {
        return;
    }
    goods_t money = {.def = keeper_currency(deed, sale.keeper), .quantity = (uint32_t)sale.payment};
    if (has_space_for(deed, &sale, &money)) {
        close_sale(deed, &sale, &money);
    } else {
        deed_refuse(deed, WARREN__CODE__FULL,
                    "You have no space for the money: %d things is all "
                    "that you can carry.",
                    CARRIED_MAX);
    }
}
