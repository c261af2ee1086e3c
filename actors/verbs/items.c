/* Verbs that move items. Each says from where and to where; transfer.c does the rest. */
#include "actors/grid/grid_verbs.h"
#include "actors/grid/walk.h"
#include "actors/interactables/reach.h"
#include "actors/objects/object.h"
#include "actors/room/story.h"
#include "actors/verbs/naming.h"
#include "actors/verbs/transfer.h"
#include "actors/verbs/uncarried.h"

#include <inttypes.h>

entity_t *deed_find_container(deed_t *deed)
{
    entity_t *found = reach_choose(deed, deed->action.other, entity_is_container);
    if (found == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You do not see that container here.");
    } else if (!entity_is_container(found)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "Nothing goes inside %s.", entity_name(found));
        return NULL;
    } else if (object_is_locked(found)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "%s is locked.",
                    story_capitalize(entity_name(found), deed->step));
        return NULL;
    }
    return found != NULL && reach_check(deed, found, REACH_AROUND) ? found : NULL;
}

/* Of things on a floor of tiles, leaves those that can be taken from here, the nearest first. If
 * all that could be taken is too far off, it refuses and returns false. */
static bool keep_within_reach(deed_t *deed, entity_list_t *things)
{
    deed_sort_by_distance(deed, *things);
    const entity_t *nearest = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < things->count; i++) {
        entity_t *thing = things->entities[i];
        if (object_is_placed(thing) || (thing->def != NULL && thing->def->fixed)) {
            continue;
        }
        nearest = nearest != NULL ? nearest : thing;
        if (walk_is_within_reach(deed->room, deed->player, thing, REACH_AROUND)) {
            things->entities[kept++] = thing;
        }
    }
    if (kept > 0) {
        things->count = kept;
    }
    return kept > 0 || nearest == NULL || reach_check(deed, nearest, REACH_AROUND);
}

static uint64_t count_units(entity_list_t items)
{
    uint64_t units = 0;
    for (size_t i = 0; i < items.count; i++) {
        units += items.entities[i]->record->quantity;
    }
    return units;
}

/* Moves what the action's target names among `from`. Matches that cannot move are passed over.
 * The deed succeeds if anything moved, and its message then tells what stopped the rest.
 * `when_absent` may be NULL, for what the player holds. */
static void transfer_named(deed_t *deed, const GQueue *from, const transfer_t *transfer,
                           const char *when_absent)
{
    const Warren__Action *action = &deed->action;
    phrase_t phrase = phrase_parse(action->target, deed->step);
    entity_list_t matches = phrase_select(&phrase, entity_list(from, deed->step));
    if (matches.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "%s",
                    when_absent != NULL ? when_absent : uncarried_reason(deed));
        return;
    }
    if (from == &deed->room->floor && deed->room->ground != NULL &&
        !keep_within_reach(deed, &matches)) {
        return;
    }
    if (action->has_quantity && count_units(matches) < action->quantity) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You can find only %" PRIu64 " of those.",
                    count_units(matches));
        return;
    }

    uint64_t wanted = action->has_quantity ? action->quantity : UINT64_MAX;
    bool has_moved = false;
    for (size_t i = 0; i < matches.count && wanted > 0; i++) {
        entity_t *item = matches.entities[i];
        uint32_t quantity = (uint32_t)MIN(wanted, item->record->quantity);
        bool is_the_container = phrase.is_all && item == transfer->to && matches.count > 1;
        if (!is_the_container && transfer_check(deed, transfer, item, quantity)) {
            transfer_apply(deed, transfer, item, quantity);
            has_moved = true;
            wanted = action->has_quantity || phrase.is_all ? wanted - quantity : 0;
        }
    }
    if (has_moved) {
        deed->reply.code = WARREN__CODE__OK;
    }
    if (wanted == 0) {
        deed->reply.message = NULL;
    }
}

void verb_get(deed_t *deed)
{
    transfer_t transfer = {.cause = WARREN__ITEM_CHANGE__CAUSE__GET, .to = deed->player};
    if (deed->action.other == NULL) {
        transfer_named(deed, &deed->room->floor, &transfer, "You do not see that here.");
        return;
    }
    transfer.other = deed_find_container(deed);
    if (transfer.other != NULL) {
        transfer_named(deed, &transfer.other->contents, &transfer, "That is not in there.");
    }
}

void verb_drop(deed_t *deed)
{
    transfer_t transfer = {.cause = WARREN__ITEM_CHANGE__CAUSE__DROP};
    transfer_named(deed, &deed->player->contents, &transfer, NULL);
}

void verb_put(deed_t *deed)
{
    entity_t *container = deed_find_container(deed);
    if (container != NULL) {
        transfer_t transfer = {WARREN__ITEM_CHANGE__CAUSE__PUT, container, container};
        transfer_named(deed, &deed->player->contents, &transfer, NULL);
    }
}

void verb_give(deed_t *deed)
{
    phrase_t name = phrase_parse(deed->action.other, deed->step);
    entity_t *receiver = phrase_find_player(&name, deed->room, deed->step);
    if (receiver == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "Nobody here has that name.");
    } else if (receiver == deed->player) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot give things to yourself.");
    } else if (reach_check(deed, receiver, REACH_AROUND)) {
        transfer_t transfer = {WARREN__ITEM_CHANGE__CAUSE__GIVE, receiver, receiver};
        transfer_named(deed, &deed->player->contents, &transfer, NULL);
    }
}

void verb_junk(deed_t *deed)
{
    transfer_t transfer = {.cause = WARREN__ITEM_CHANGE__CAUSE__JUNK};
    phrase_t phrase = phrase_parse(deed->action.target, deed->step);
    entity_t *near = phrase_find_within_reach(&phrase, deed->room, deed->player, false, deed->step);
    bool is_placed = near != NULL && object_is_placed(near);
    transfer_named(deed, &deed->player->contents, &transfer,
                   is_placed ? "That is set up as furniture. Try 'pickup' first." : NULL);
}
