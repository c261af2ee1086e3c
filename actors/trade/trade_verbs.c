#include "actors/trade/trade_verbs.h"

#include "actors/trade/exchange.h"
#include "actors/trade/offers.h"
#include "actors/trade/trade.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/uncarried.h"

#include <inttypes.h>

/* Brings the trade up to date. If there is then none, refuses and returns NULL. */
static entity_t *find_partner(deed_t *deed)
{
    trade_review(deed->room, deed->player, deed->step);
    entity_t *partner = trade_partner(deed->room, deed->player);
    if (partner == NULL && trade_of(deed->player) != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s has not agreed to trade yet.",
                    entity_name(room_player(deed->room, trade_of(deed->player)->partner)));
    } else if (partner == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are not trading. Try 'trade PLAYER'.");
    }
    return partner;
}

/* If the player had yet to see a change, an `accept` counts again after `pause_ms`. */
static void show_offers(deed_t *deed, int64_t pause_ms)
{
    if (trade_of(deed->player)->accepts_from_ms == STEP_NEVER) {
        int64_t from_ms = step_time_after(deed->step->now_ms, pause_ms);
        player_edit(deed->room, deed->player)->trade->accepts_from_ms = from_ms;
    }
    deed->reply.body_case = WARREN__REPLY__BODY_CATALOGUE;
    deed->reply.catalogue = offers_view(deed->room, deed->player, deed->step);
}

static void approach(deed_t *deed, entity_t *other)
{
    room_t *room = deed->room;
    entity_t *player = deed->player;
    trade_review(room, other, deed->step);
    if (trade_partner(room, player) != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "You are trading already. Try 'trade cancel'.");
    } else if (trade_partner(room, other) != NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s is trading with somebody else.",
                    entity_name(other));
    } else if (trade_is_asked(player, other)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You have asked already.");
    } else if (trade_is_asked(other, player)) {
        trade_open(room, player, other, deed->step);
        story_t story = {.kind = "trade_opened",
                         .pattern = "$A {agree|agrees} to trade with $T. Try 'offer ITEM', "
                                    "'trade' to see both offers, and 'accept'."};
        trade_tell(room, player, story, deed->step);
    } else {
        trade_ask(room, player, other, deed->step);
        story_t story = {.kind = "trade_asked",
                         .pattern = "$A {ask|asks} $T to trade.$W",
                         .actor = player,
                         .target = other,
                         .words = ""};
        story_tell_only(player, &story, deed->step);
        story.words = arena_printf(deed->step->scratch, " To agree: trade %s", entity_name(player));
        story_tell_only(other, &story, deed->step);
    }
}

/* With no trade of their own, a player turns down all who have asked. */
static void call_off(deed_t *deed)
{
    if (trade_of(deed->player) != NULL) {
        trade_cancel(deed->room, deed->player, "$A {call|calls} off the trade.", deed->step);
        return;
    }
    bool was_asked = false;
    for (GList *link = deed->room->awake.head; link != NULL; link = link->next) {
        if (trade_is_asked(link->data, deed->player)) {
            trade_cancel(deed->room, link->data, "$T [decline|declines] to trade with $A.",
                         deed->step);
            was_asked = true;
        }
    }
    if (!was_asked) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are not trading.");
    }
}

void verb_trade(deed_t *deed)
{
    const char *name = deed->action.target != NULL ? deed->action.target : deed->action.other;
    if (name == NULL) {
        if (find_partner(deed) != NULL) {
            show_offers(deed, 0);
        }
        return;
    }
    if (g_ascii_strcasecmp(name, "cancel") == 0) {
        call_off(deed);
        return;
    }
    phrase_t phrase = phrase_parse(name, deed->step);
    entity_t *other = phrase_find_player(&phrase, deed->room, deed->step);
    if (other == NULL || !entity_is_awake(other)) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "Nobody here has that name.");
    } else if (other == deed->player) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot trade with yourself.");
    } else {
        trade_review(deed->room, deed->player, deed->step);
        approach(deed, other);
    }
}

/* How much of an item could be added to the offer, or taken out of it. */
static uint32_t count_spare(const deed_t *deed, const entity_t *item, bool is_offering)
{
    uint32_t offered = offers_quantity(deed->player, item);
    if (!is_offering) {
        return offered;
    }
    return item_state(item)->has_slot ? 0 : item->record->quantity - offered;
}

/* The carried things that the phrase names and that have some to spare, as many as are needed. */
static entity_list_t choose_lots(deed_t *deed, const phrase_t *phrase, bool is_offering)
{
    const Warren__Action *action = &deed->action;
    entity_list_t matches = phrase_select(phrase, entity_list(&deed->player->contents, deed->step));
    entity_list_t chosen = {.entities = step_list(deed->step, matches.count)};
    uint64_t unnumbered = phrase->is_all ? UINT64_MAX : 1;
    uint64_t wanted = action->has_quantity ? action->quantity : unnumbered;
    uint64_t found = 0;
    for (size_t i = 0; i < matches.count && found < wanted; i++) {
        uint32_t spare = count_spare(deed, matches.entities[i], is_offering);
        if (spare > 0) {
            chosen.entities[chosen.count++] = matches.entities[i];
            found += spare;
        }
    }
    if (found > 0 && action->has_quantity && found < wanted) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You can find only %" PRIu64 " of those.",
                    found);
        chosen.count = 0;
    } else if (found == 0 && !is_offering) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You have not offered that.");
    } else if (matches.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "%s", uncarried_reason(deed));
    } else if (found == 0 && item_state(matches.entities[0])->has_slot) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Remove %s first.",
                    entity_name(matches.entities[0]));
    } else if (found == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You have offered that already.");
    }
    return chosen;
}

static void change_offer(deed_t *deed, const char *name, bool is_offering)
{
    if (find_partner(deed) == NULL) {
        return;
    }
    phrase_t phrase = phrase_parse(name, deed->step);
    entity_list_t items = choose_lots(deed, &phrase, is_offering);
    size_t lots = trade_of(deed->player)->n_lots;
    for (size_t i = 0; i < items.count; i++) {
        lots += offers_quantity(deed->player, items.entities[i]) == 0;
    }
    if (lots > OFFER_LOTS_MAX) {
        deed_refuse(deed, WARREN__CODE__FULL,
                    "An offer has at most %d things or stacks. Put them in a container.",
                    OFFER_LOTS_MAX);
        return;
    }
    uint64_t wanted = deed->action.has_quantity ? deed->action.quantity : UINT64_MAX;
    for (size_t i = 0; i < items.count; i++) {
        entity_t *item = items.entities[i];
        uint32_t spare = count_spare(deed, item, is_offering);
        uint32_t change = (uint32_t)MIN(wanted, spare);
        uint32_t offered = offers_quantity(deed->player, item);
        offers_set(deed->room, deed->player, item,
                   is_offering ? offered + change : offered - change, deed->step);
        wanted -= change;
    }
}

void verb_offer(deed_t *deed)
{
    change_offer(deed, deed->action.target, true);
}

void verb_withdraw(deed_t *deed)
{
    change_offer(deed, deed->action.target != NULL ? deed->action.target : "all", false);
}

/* Whether the player means the offers as they now are. */
static bool check_up_to_date(deed_t *deed, const entity_t *partner)
{
    const Warren__Trade *side = trade_of(deed->player);
    const char *named = deed->action.target;
    guint64 round = 0;
    if (named != NULL && !g_ascii_string_to_unsigned(named, 10, 1, UINT32_MAX, &round, NULL)) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: accept [ROUND]");
        return false;
    }
    if (named != NULL ? round == side->round : deed->step->now_ms >= side->accepts_from_ms) {
        return true;
    }
    show_offers(deed, room_rules(deed->room)->estates->trade_pause_millis);
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                "Your trade with %s has changed, so read it first. To take it as it is: accept %u",
                entity_name(partner), side->round);
    return false;
}

void verb_accept(deed_t *deed)
{
    room_t *room = deed->room;
    entity_t *partner = find_partner(deed);
    if (partner == NULL || !check_up_to_date(deed, partner)) {
        return;
    }
    if (trade_of(deed->player)->has_accepted) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You have accepted already.");
    } else if (trade_of(deed->player)->n_lots + trade_of(partner)->n_lots == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Nothing is on offer. Try 'offer ITEM'.");
    } else if (!trade_of(partner)->has_accepted) {
        trade_edit(room, partner, deed->step);
        Warren__Trade *side = trade_edit(room, deed->player, deed->step);
        RECORD_SET(side, has_accepted, true);
        RECORD_CLEAR(side, accepts_from_ms);
        story_t story = {.kind = "trade_accepted",
                         .pattern = "$A {accept|accepts} the trade, and {wait|waits} for $T."};
        trade_tell(room, deed->player, story, deed->step);
    } else {
        const entity_t *overloaded = exchange_offers(room, deed->player, deed->step);
        if (overloaded != NULL) {
            deed_refuse(deed, WARREN__CODE__FULL, "%s cannot carry more than %d things.",
                        overloaded == deed->player ? "You" : entity_name(overloaded), CARRIED_MAX);
        }
    }
}
