#include "actors/verbs/transfer.h"

#include "actors/objects/behavior.h"
#include "actors/room/audience.h"
#include "actors/room/items.h"
#include "actors/room/view.h"
#include "messages/duration.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* The stack at the destination that would absorb what moves, or NULL. */
static entity_t *stack_to_join(const deed_t *deed, const transfer_t *transfer, const entity_t *item,
                               uint32_t quantity)
{
    const GQueue *place = transfer->to != NULL ? &transfer->to->contents : &deed->room->floor;
    const Warren__Spot *at = transfer->to != NULL ? NULL : entity_spot(deed->player);
    return item->nested > 0 ? NULL : entity_stack_for(place, item->def, quantity, at, item);
}

static size_t containers_around(const entity_t *entity, const entity_t *stop)
{
    size_t depth = 0;
    for (; entity != stop && entity_is_item(entity); entity = entity->holder) {
        depth++;
    }
    return depth;
}

static bool check_container(deed_t *deed, entity_t *container, entity_t *item, bool joins_stack)
{
    if (entity_is_within(container, item)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Nothing can go inside itself.");
        return false;
    }
    uint32_t capacity = container->def != NULL ? container->def->capacity : 0;
    if (!joins_stack && container->contents.length >= capacity) {
        deed_refuse(deed, WARREN__CODE__FULL, "There is no room in %s.", entity_name(container));
        return false;
    }
    entity_list_t levels = entity_tree(item, deed->step);
    size_t depth = containers_around(container, NULL) +
                   containers_around(levels.entities[levels.count - 1], item);
    if (depth > CONTAINER_DEPTH_MAX) {
        deed_refuse(deed, WARREN__CODE__FULL, "Containers nest at most %d deep.",
                    CONTAINER_DEPTH_MAX);
        return false;
    }
    return true;
}

static bool check_load(deed_t *deed, const entity_t *bearer, uint32_t added)
{
    if (bearer == NULL && deed->room->floor_items + added > ROOM_ITEMS_MAX) {
        deed_refuse(deed, WARREN__CODE__FULL, "There is no room here for more things.");
        return false;
    }
    if (bearer != NULL && bearer->nested + added > CARRIED_MAX) {
        deed_refuse(deed, WARREN__CODE__FULL, "%s cannot carry more than %d things.",
                    bearer == deed->player ? "You" : entity_name(bearer), CARRIED_MAX);
        return false;
    }
    return true;
}

/* The claim to a container covers all that is in it. */
static bool check_claim(deed_t *deed, const entity_t *entity)
{
    const entity_t *item = entity_outermost(entity);
    const char *claimant = entity_claimant(item, deed->step->now_ms);
    if (claimant != NULL && strcmp(claimant, deed->player->record->id) != 0) {
        int64_t left_ms = item_state(item)->claim_ends_at_ms - deed->step->now_ms;
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "Another player has the claim to %s for %" PRId64 " more seconds.",
                    entity_name(item), duration_seconds_left(left_ms));
        return false;
    }
    return true;
}

static bool check_hold(deed_t *deed, const transfer_t *transfer, const entity_t *item)
{
    if (!check_claim(deed, item) || (transfer->to != NULL && !check_claim(deed, transfer->to))) {
        return false;
    }
    if (item_state(item)->has_slot) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Remove %s first.", entity_name(item));
        return false;
    }
    return true;
}

/* What is kept in a player's furniture is that player's. `inside` may be NULL. */
static bool check_keeper(deed_t *deed, const entity_t *inside)
{
    const entity_t *piece = inside != NULL ? entity_outermost(inside) : NULL;
    const char *owner =
        piece != NULL && object_is_placed(piece) ? object_state(piece)->owner : NULL;
    if (owner != NULL && strcmp(owner, deed->player->record->id) != 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Only its owner keeps things in %s.",
                    entity_name(piece));
        return false;
    }
    return true;
}

static bool check_behaviors(deed_t *deed, const entity_t *item, const entity_t *to)
{
    const char *reason = behavior_bar_taking(item, deed->player, deed->step);
    if (reason == NULL && to != NULL) {
        reason = behavior_bar_use(to, deed->player, deed->step);
    }
    return deed_check(deed, reason);
}

/* Fixed furniture that a player has come by, as by a buyout, is taken up again only by `pickup`. */
static bool check_fixed(deed_t *deed, const entity_t *item, entity_t *to)
{
    if (item->def == NULL || !item->def->fixed) {
        return true;
    }
    if (entity_bearer(item) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot take %s.", entity_name(item));
        return false;
    }
    if (item->def->furniture && entity_bearer(to) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You could not take %s back. Try 'place'.",
                    entity_name(item));
        return false;
    }
    return true;
}

bool transfer_check(deed_t *deed, const transfer_t *transfer, entity_t *item, uint32_t quantity)
{
    if (object_is_placed(item)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That is set up as furniture. Try 'pickup'.");
        return false;
    }
    if (!check_hold(deed, transfer, item) || !check_keeper(deed, item) ||
        !check_keeper(deed, transfer->to) || !check_behaviors(deed, item, transfer->to)) {
        return false;
    }
    if (transfer->cause == WARREN__ITEM_CHANGE__CAUSE__JUNK) {
        if (item->nested > 0) {
            deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Empty %s first.", entity_name(item));
        }
        return item->nested == 0;
    }
    if (!check_fixed(deed, item, transfer->to)) {
        return false;
    }

    bool joins_stack = stack_to_join(deed, transfer, item, quantity) != NULL;
    entity_t *to = transfer->to;
    if (to != NULL && !entity_is_player(to) && !check_container(deed, to, item, joins_stack)) {
        return false;
    }
    bool splits = quantity < item->record->quantity;
    if (joins_stack || (!splits && entity_bearer(to) == entity_bearer(item))) {
        return true;
    }
    return check_load(deed, entity_bearer(to), splits ? 1 : item->nested + 1);
}

static cause_t cause_of(const deed_t *deed, const transfer_t *transfer)
{
    static const Warren__LedgerEntry__Cause kinds[] = {
        [WARREN__ITEM_CHANGE__CAUSE__GET] = WARREN__LEDGER_ENTRY__CAUSE__GET,
        [WARREN__ITEM_CHANGE__CAUSE__DROP] = WARREN__LEDGER_ENTRY__CAUSE__DROP,
        [WARREN__ITEM_CHANGE__CAUSE__PUT] = WARREN__LEDGER_ENTRY__CAUSE__PUT,
        [WARREN__ITEM_CHANGE__CAUSE__GIVE] = WARREN__LEDGER_ENTRY__CAUSE__GIVE,
        [WARREN__ITEM_CHANGE__CAUSE__JUNK] = WARREN__LEDGER_ENTRY__CAUSE__JUNK,
    };
    assert(transfer->cause < G_N_ELEMENTS(kinds));
    return (cause_t){kinds[transfer->cause], deed->player};
}

void transfer_apply(deed_t *deed, const transfer_t *transfer, entity_t *item, uint32_t quantity)
{
    room_t *room = deed->room;
    step_t *step = deed->step;
    Warren__Event *event = view_item_change(transfer->cause, step);
    Warren__ItemChange *change = event->item;
    change->player = view_thing(deed->player, step);
    change->other = transfer->other != NULL ? view_thing(transfer->other, step) : NULL;
    change->updated = step_list(step, item->nested + 2);

    entity_t *stack = stack_to_join(deed, transfer, item, quantity);
    if (quantity < item->record->quantity) {
        entity_t *rest = item;
        item = item_split(room, rest, quantity, deed->player, step);
        change->updated[change->n_updated++] = view_thing(rest, step);
    }

    bool is_junked = transfer->cause == WARREN__ITEM_CHANGE__CAUSE__JUNK;
    if (!is_junked) {
        item_move(room, item, transfer->to, cause_of(deed, transfer), step);
    }
    change->thing = view_thing(item, step);
    change->removed = &change->thing->id;
    change->n_removed = is_junked || stack != NULL;
    if (is_junked) {
        item_destroy(room, item, cause_of(deed, transfer), step);
    } else if (stack != NULL) {
        item_join(room, stack, item, deed->player, step);
        change->updated[change->n_updated++] = view_thing(stack, step);
    } else {
        entity_list_t moved = object_unsealed(entity_tree(item, step));
        for (size_t i = 0; i < moved.count; i++) {
            change->updated[change->n_updated++] = view_thing(moved.entities[i], step);
        }
    }
    audience_broadcast(room, event, step);
}
