#include "actors/estates/salvage.h"

#include "actors/estates/depot.h"
#include "actors/objects/object.h"
#include "messages/address.h"

/* A depot has no definition either, nor has a player's room until its charter comes. */
static bool is_removed(const room_t *room)
{
    return room->def == NULL && (room->state->estate != NULL || !estate_id_parse(room->id, NULL));
}

static bool is_the_worlds(const entity_t *item)
{
    if (object_is_placed(item)) {
        return object_state(item)->owner == NULL;
    }
    return item_state(item)->loot_group != NULL ||
           (item->def != NULL && item->def->fixed && object_state(item)->owner == NULL);
}

/* The id of a player, in the step's scratch memory; or NULL if it is anybody's. */
static const char *heir_to(const room_t *room, const entity_t *item, step_t *step)
{
    const Warren__Rental *rental = object_state(entity_outermost(item))->rental;
    if (object_state(item)->owner != NULL) {
        return arena_strdup(step->scratch, object_state(item)->owner);
    }
    if (rental != NULL) {
        return arena_strdup(step->scratch, rental->renter);
    }
    const Warren__Estate *estate = room->state->estate;
    return estate != NULL ? step_keep(step, player_id_of(estate->owner)) : NULL;
}

static void send_away(room_t *room, entity_t *item, step_t *step)
{
    const char *heir = heir_to(room, item, step);
    const Warren__EntityState *state = item->record->state;
    int64_t expires_at_ms = state->has_expires_at_ms ? state->expires_at_ms : STEP_NEVER;
    if (object_is_placed(item)) {
        room_set_spot(room, item, NULL);
        object_pick_up(room, item, NULL, (cause_t){.kind = WARREN__LEDGER_ENTRY__CAUSE__PICKUP},
                       step);
        RECORD_CLEAR(object_edit(room, item), stack_height);
    } else if (item->holder != NULL) {
        item_move(room, item, NULL, (cause_t){.kind = WARREN__LEDGER_ENTRY__CAUSE__DROP}, step);
    }
    if (object_state(item)->owner != NULL) {
        record_set_text(&object_edit(room, item)->owner, NULL);
    }
    if (heir != NULL) {
        depot_send(room, item, heir, step);
    } else {
        room_set_expiry(room, item, expires_at_ms);
        depot_send_to_start(room, item, step);
    }
}

/* Containers come before their contents, which leave with them. */
void salvage_if_removed(room_t *room, step_t *step)
{
    if (!is_removed(room)) {
        return;
    }
    entity_list_t things = entity_forest(&room->floor, step);
    for (size_t i = 0; i < things.count; i++) {
        entity_t *item = things.entities[i];
        if (!item->is_gone && !is_the_worlds(item)) {
            send_away(room, item, step);
        }
    }
}
