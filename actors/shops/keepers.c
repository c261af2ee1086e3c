#include "actors/shops/keepers.h"

#include "actors/room/story.h"
#include "actors/verbs/naming.h"
#include "actors/world/commons.h"
#include "content/daytime.h"
#include "messages/amount.h"

#include <inttypes.h>

const Warren__ShopDef *keeper_shop(const entity_t *keeper)
{
    return keeper->creature != NULL ? keeper->creature->shop : NULL;
}

const Warren__ItemDef *keeper_currency(const deed_t *deed, const entity_t *keeper)
{
    return world_item(deed->room->world, keeper_shop(keeper)->currency);
}

static bool is_open(const deed_t *deed, const entity_t *keeper)
{
    const Warren__ShopDef *shop = keeper_shop(keeper);
    return hours_contain(shop->hours, shop->n_hours, commons_minute(deed->step));
}

static bool can_serve(const deed_t *deed, const entity_t *keeper)
{
    return is_open(deed, keeper) && !entity_is_in_a_fight(deed->room, keeper);
}

static void add_once(entity_list_t *keepers, entity_t *keeper)
{
    for (size_t i = 0; i < keepers->count; i++) {
        if (keepers->entities[i]->creature == keeper->creature) {
            return;
        }
    }
    keepers->entities[keepers->count++] = keeper;
}

static bool keeps_shop(const entity_t *creature)
{
    return keeper_shop(creature) != NULL;
}

entity_list_t keepers_named(deed_t *deed, const char *name)
{
    entity_list_t named =
        entity_list_filter(entity_list(&deed->room->creatures, deed->step), keeps_shop);
    if (named.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "Nobody keeps a shop here.");
        return named;
    }
    if (name != NULL) {
        phrase_t phrase = phrase_parse(name, deed->step);
        named = phrase_select(&phrase, named);
    }
    if (named.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "No shopkeeper here has that name.");
    }
    entity_list_t keepers = {.entities = step_list(deed->step, named.count)};
    for (size_t i = 0; i < named.count; i++) {
        if (can_serve(deed, named.entities[i])) {
            add_once(&keepers, named.entities[i]);
        }
    }
    for (size_t i = 0; i < named.count; i++) {
        add_once(&keepers, named.entities[i]);
    }
    return keepers;
}

static void refuse_while_closed(deed_t *deed, const entity_t *keeper)
{
    const Warren__ShopDef *shop = keeper_shop(keeper);
    uint32_t now = commons_minute(deed->step);
    uint32_t wait = MINUTES_PER_DAY;
    for (size_t i = 0; i < shop->n_hours; i++) {
        hours_t hours;
        if (hours_parse(shop->hours[i], &hours)) {
            wait = MIN(wait, (hours.opens + MINUTES_PER_DAY - now) % MINUTES_PER_DAY);
        }
    }
    uint32_t opens = (now + wait) % MINUTES_PER_DAY;
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                "%s has closed the shop, and opens at %02u:%02u. It is now %02u:%02u.",
                keeper_subject(deed, keeper), opens / MINUTES_PER_HOUR, opens % MINUTES_PER_HOUR,
                now / MINUTES_PER_HOUR, now % MINUTES_PER_HOUR);
}

bool keeper_check_service(deed_t *deed, const entity_t *keeper)
{
    if (entity_is_in_a_fight(deed->room, deed->player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot trade in the middle of a fight.");
        return false;
    }
    if (entity_is_in_a_fight(deed->room, keeper)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s is too busy fighting to trade.",
                    keeper_subject(deed, keeper));
        return false;
    }
    if (!is_open(deed, keeper)) {
        refuse_while_closed(deed, keeper);
        return false;
    }
    return true;
}

const char *keeper_subject(const deed_t *deed, const entity_t *keeper)
{
    return story_capitalize(entity_name(keeper), deed->step);
}

const char *keeper_money(const deed_t *deed, const entity_t *keeper, uint64_t amount)
{
    return step_keep(deed->step, amount_in_words(amount, keeper_currency(deed, keeper)->name));
}

const char *keeper_goods(const deed_t *deed, const char *name, uint64_t quantity)
{
    return quantity == 1 ? name
                         : arena_printf(deed->step->scratch, "%s (x%" PRIu64 ")", name, quantity);
}
