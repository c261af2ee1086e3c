#include "actors/trade/exchange.h"

#include "actors/objects/object.h"
#include "actors/room/draft.h"
#include "actors/room/items.h"
#include "actors/trade/trade.h"

/* Returns what moved. Stacks that were split are added to `touched`. */
static entity_list_t hand_over(room_t *room, entity_t *giver, entity_t *taker, GPtrArray *touched,
                               step_t *step)
{
    const Warren__Trade *side = trade_of(giver);
    entity_list_t moved = {.entities = step_list(step, side->n_lots), .count = side->n_lots};
    for (size_t i = 0; i < side->n_lots; i++) {
        entity_t *item = room_entity(room, side->lots[i]->item);
        if (side->lots[i]->quantity < item->record->quantity) {
            g_ptr_array_add(touched, item);
            item = item_split(room, item, side->lots[i]->quantity, giver, step);
        }
        item_move(room, item, taker, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__TRADE, giver}, step);
        moved.entities[i] = item;
    }
    return moved;
}

static void put_away(room_t *room, entity_t *taker, entity_list_t taken, GPtrArray *touched,
                     step_t *step)
{
    for (size_t i = 0; i < taken.count; i++) {
        entity_t *item = taken.entities[i];
        entity_list_t tree = object_unsealed(entity_tree(item, step));
        for (size_t k = 0; k < tree.count; k++) {
            g_ptr_array_add(touched, tree.entities[k]);
        }
        entity_t *stack =
            entity_stack_for(&taker->contents, item->def, item->record->quantity, NULL, item);
        if (stack != NULL && item->nested == 0) {
            item_join(room, stack, item, taker, step);
            g_ptr_array_add(touched, stack);
        }
    }
}

const entity_t *exchange_offers(room_t *room, entity_t *player, step_t *step)
{
    entity_t *partner = trade_partner(room, player);
    uint32_t own_limit = MAX(player->nested, CARRIED_MAX);
    uint32_t their_limit = MAX(partner->nested, CARRIED_MAX);
    g_autoptr(GPtrArray) touched = g_ptr_array_new();
    draft_t draft;
    draft_begin(&draft, room, step);
    /* No stack is joined until both offers have moved, or it might join one that is offered. */
    entity_list_t given = hand_over(room, player, partner, touched, step);
    entity_list_t taken = hand_over(room, partner, player, touched, step);
    put_away(room, partner, given, touched, step);
    put_away(room, player, taken, touched, step);
    if (player->nested > own_limit || partner->nested > their_limit) {
        const entity_t *overloaded = player->nested > own_limit ? player : partner;
        draft_drop(&draft);
        return overloaded;
    }
    draft_keep(&draft);
    trade_close(room, player, step);
    story_t story = {.kind = "traded",
                     .pattern = "$A {complete|completes} a trade with $T.",
                     .actor = player,
                     .target = partner,
                     .others = {(entity_t **)touched->pdata, touched->len}};
    story_tell(room, &story, step);
    return NULL;
}
