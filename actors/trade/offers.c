#include "actors/trade/offers.h"

#include "actors/objects/object.h"
#include "actors/room/view.h"
#include "actors/trade/trade.h"
#include "actors/verbs/catalogue.h"
#include "messages/codec.h"

#include <string.h>

static size_t find_lot(const Warren__Trade *side, const entity_t *item)
{
    size_t index = 0;
    while (index < side->n_lots && strcmp(side->lots[index]->item, item->record->id) != 0) {
        index++;
    }
    return index;
}

uint32_t offers_quantity(const entity_t *player, const entity_t *item)
{
    const Warren__Trade *side = trade_of(player);
    size_t index = find_lot(side, item);
    return index < side->n_lots ? side->lots[index]->quantity : 0;
}

/* Players choose some of what is hashed, so the hash is one that they cannot steer. */
static uint64_t digest_of(entity_t *item, step_t *step)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    entity_list_t tree = entity_tree(item, step);
    for (size_t i = 0; i < tree.count; i++) {
        ProtobufCBinaryData packed = codec_pack_in(step->scratch, &tree.entities[i]->record->base);
        g_checksum_update(checksum, packed.data, (gssize)packed.len);
    }
    char hex[2 * sizeof(uint64_t) + 1];
    g_strlcpy(hex, g_checksum_get_string(checksum), sizeof(hex));
    return g_ascii_strtoull(hex, NULL, 16);
}

/* With all that bears on its worth. */
static char *describe(const entity_t *item, uint32_t quantity, step_t *step)
{
    const Warren__Thing *thing = view_thing(item, step);
    GString *text = g_string_new(thing->name);
    if (quantity > 1) {
        g_string_append_printf(text, " (x%u)", quantity);
    }
    if (thing->has_durability) {
        g_string_append_printf(text, " (%u/%u)", thing->durability, thing->durability_max);
    }
    if (thing->object != NULL && thing->object->state != NULL) {
        g_string_append_printf(text, " (%s)", thing->object->state);
    }
    if (thing->object != NULL && thing->object->has_uses_left) {
        g_string_append_printf(text, " (uses left: %u)", thing->object->uses_left);
    }
    if (object_is_locked(item)) {
        g_string_append(text, " (locked)");
    } else if (thing->has_capacity && item->nested == 0) {
        g_string_append(text, " (empty)");
    } else if (item->nested > 0) {
        g_string_append_printf(text, " (holding %u)", item->nested);
    }
    return step_keep(step, g_string_free(text, false));
}

/* An `accept` may be on its way. That is harmless if the offer has only grown; if not, the partner
 * must see the offer again before one counts. */
static void begin_round(room_t *room, entity_t *player, bool has_only_grown, step_t *step)
{
    Warren__Trade *own = trade_edit(room, player, step);
    Warren__Trade *theirs = trade_edit(room, trade_partner(room, player), step);
    own->round++;
    theirs->round = own->round;
    RECORD_CLEAR(own, has_accepted);
    RECORD_CLEAR(theirs, has_accepted);
    if (!has_only_grown) {
        RECORD_SET(theirs, accepts_from_ms, STEP_NEVER);
    }
}

void offers_set(room_t *room, entity_t *player, entity_t *item, uint32_t quantity, step_t *step)
{
    uint32_t before = offers_quantity(player, item);
    Warren__Trade *side = trade_edit(room, player, step);
    size_t index = find_lot(side, item);
    if (before == 0) {
        Warren__Trade__Lot lot = WARREN__TRADE__LOT__INIT;
        lot.item = item->record->id;
        lot.digest = digest_of(item, step);
        RECORD_APPEND(side, lots, &lot);
    }
    side->lots[index]->quantity = quantity;
    if (quantity == 0) {
        RECORD_REMOVE(side, lots, index);
    }
    bool grows = quantity > before;
    begin_round(room, player, grows, step);
    story_t story = {.kind = grows ? "trade_offered" : "trade_withdrawn",
                     .pattern = grows ? "$A {offer|offers} $W." : "$A {withdraw|withdraws} $W.",
                     .thing = item,
                     .others = object_unsealed(entity_forest(&item->contents, step)),
                     .words = describe(item, grows ? quantity - before : before - quantity, step)};
    trade_tell(room, player, story, step);
}

/* Returns whether the lot has changed. */
static bool review_lot(room_t *room, entity_t *player, size_t index, step_t *step)
{
    const Warren__Trade__Lot *lot = trade_of(player)->lots[index];
    entity_t *item = room_entity(room, lot->item);
    if (item == NULL || item->holder != player || item_state(item)->has_slot) {
        Warren__Trade *side = trade_edit(room, player, step);
        RECORD_REMOVE(side, lots, index);
        return true;
    }
    uint64_t digest = digest_of(item, step);
    if (digest == lot->digest) {
        return false;
    }
    Warren__Trade__Lot *changed = trade_edit(room, player, step)->lots[index];
    changed->digest = digest;
    changed->quantity = MIN(changed->quantity, item->record->quantity);
    return true;
}

void offers_review(room_t *room, entity_t *player, step_t *step)
{
    player->is_load_changed = false;
    room->plan.is_stale = true;
    bool has_changed = false;
    for (size_t i = trade_of(player)->n_lots; i-- > 0;) {
        has_changed = review_lot(room, player, i, step) || has_changed;
    }
    if (has_changed) {
        begin_round(room, player, false, step);
        story_t story = {.kind = "trade_altered",
                         .pattern = "Something in $a offer has changed. Type 'trade' to see it."};
        trade_tell(room, player, story, step);
    }
}

static void add_item(Warren__Catalogue *view, const entity_t *item, uint32_t quantity, int depth,
                     step_t *step)
{
    char *words = describe(item, quantity, step);
    catalogue_add(view, item->record->id,
                  arena_printf(step->scratch, "%*s%s", 2 * depth, "", words), step);
    if (object_is_locked(item)) {
        return;
    }
    for (GList *link = item->contents.head; link != NULL; link = link->next) {
        const entity_t *inner = link->data;
        add_item(view, inner, inner->record->quantity, depth + 1, step);
    }
}

static void add_offer(Warren__Catalogue *view, const room_t *room, const entity_t *player,
                      step_t *step)
{
    const Warren__Trade *side = trade_of(player);
    char *heading = arena_printf(step->scratch, "%s%s offers%s", entity_name(player),
                                 side->has_accepted ? " has accepted, and" : "",
                                 side->n_lots > 0 ? ":" : " nothing.");
    catalogue_add(view, player->record->id, heading, step);
    for (size_t i = 0; i < side->n_lots; i++) {
        add_item(view, room_entity(room, side->lots[i]->item), side->lots[i]->quantity, 1, step);
    }
}

Warren__Catalogue *offers_view(const room_t *room, const entity_t *player, step_t *step)
{
    const entity_t *partner = trade_partner(room, player);
    const char *title =
        arena_printf(step->scratch, "Your trade with %s, round %u:", entity_name(partner),
                     trade_of(player)->round);
    Warren__Catalogue *view = catalogue_new(title, player->nested + partner->nested + 2, step);
    RECORD_SET(view, round, trade_of(player)->round);
    add_offer(view, room, player, step);
    add_offer(view, room, partner, step);
    return view;
}
