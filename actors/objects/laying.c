#include "actors/objects/laying.h"

#include "actors/estates/pieces.h"
#include "actors/interactables/status.h"
#include "actors/objects/object.h"
#include "actors/room/chance.h"
#include "messages/address.h"

#include <string.h>

static const cause_t BY_THE_FILES = {.kind = WARREN__LEDGER_ENTRY__CAUSE__RESET};

/* Where the files have it, at the height of the floor. False if that is on no tile. */
static bool read_spot(const room_t *room, const Warren__PlacementDef *placement, Warren__Spot *spot)
{
    warren__spot__init(spot);
    if (room->ground == NULL || placement->n_at != 2) {
        return false;
    }
    spot->x = (int32_t)placement->at[0];
    spot->y = (int32_t)placement->at[1];
    spot->has_heading = heading_of_direction(placement->facing, &spot->heading);
    RECORD_SET(spot, z, floor_height(room->ground, spot->x, spot->y));
    return true;
}

/* It is 0 for a room with no placements. */
static uint64_t digest_placements(const room_t *room)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < room->def->n_objects; i++) {
        const Warren__PlacementDef *placement = room->def->objects[i];
        Warren__Spot spot;
        bool has_spot = read_spot(room, placement, &spot);
        int64_t numbers[] = {has_spot, spot.x,       spot.y,
                             spot.z,   spot.heading, placement->recharge_millis};
        digest = chance_for(digest, placement->id, 0).state;
        digest = chance_for(digest, placement->template_, 0).state;
        for (size_t j = 0; j < G_N_ELEMENTS(numbers); j++) {
            digest = chance_for(digest, "", (uint64_t)numbers[j]).state;
        }
    }
    return digest;
}

/* Either may be NULL. */
static bool is_same_stance(const Warren__Spot *spot, const Warren__Spot *other)
{
    if (spot == NULL || other == NULL) {
        return spot == other;
    }
    return tile_equals(tile_of(spot), tile_of(other)) && spot->heading == other->heading;
}

static void note_placement(room_t *room, entity_t *object, const Warren__PlacementDef *placement)
{
    Warren__ObjectState *state = object_edit(room, object);
    state->has_recharge_ms = placement->has_recharge_millis;
    state->recharge_ms = placement->recharge_millis;
    Warren__Spot spot;
    record_free(state->laid_at);
    state->laid_at = read_spot(room, placement, &spot) ? record_copy(&spot.base) : NULL;
}

static void stand(room_t *room, entity_t *object, const Warren__PlacementDef *placement,
                  step_t *step)
{
    Warren__Spot spot;
    bool has_spot = read_spot(room, placement, &spot);
    if (has_spot) {
        spot.z = object_resting_height(room, object, &spot);
    }
    object_set_up(room, object, has_spot ? &spot : NULL, step);
    story_tell(room, &(story_t){.kind = "placed", .thing = object}, step);
}

static void lay(room_t *room, const Warren__PlacementDef *placement, step_t *step)
{
    const Warren__ItemDef *def = world_item(room->world, placement->template_);
    entity_t *object = item_create(room, def, 1, NULL, BY_THE_FILES, step);
    record_set_text(&object_edit(room, object)->tag, placement->id);
    if (room->own_def != NULL) {
        object_edit(room, object)->owner = player_id_of(room->def->owner);
    }
    note_placement(room, object, placement);
    stand(room, object, placement, step);
    Warren__RoomState *state = room_edit(room);
    record_append_text(&state->laid, &state->n_laid, placement->id);
}

void laying_withdraw(room_t *room, entity_t *object, cause_t cause, step_t *step)
{
    story_t story = {.kind = "removed", .pattern = "$I is taken away.", .thing = object};
    story.others = entity_forest(&object->contents, step);
    pieces_take_down(room, object, step);
    while (object->contents.head != NULL) {
        item_move(room, object->contents.head->data, NULL, cause, step);
    }
    item_destroy(room, object, cause, step);
    story_tell(room, &story, step);
}

static bool has_a_stakeholder(const entity_t *object, const step_t *step)
{
    const Warren__ObjectState *state = object_state(object);
    return state->love_lock != NULL || state->author != NULL ||
           (state->rental != NULL &&
            (state->rental->ends_at_ms > step->now_ms || object->nested > 0));
}

/* One that has been moved since it was laid stays where it is. */
static bool must_move(const room_t *room, const entity_t *object,
                      const Warren__PlacementDef *placement)
{
    const Warren__Spot *old = object_state(object)->laid_at;
    Warren__Spot spot;
    const Warren__Spot *wanted = read_spot(room, placement, &spot) ? &spot : NULL;
    if (old == NULL || wanted == NULL) {
        return old != wanted;
    }
    return is_same_stance(old, entity_spot(object)) &&
           (!is_same_stance(old, wanted) || old->z != wanted->z);
}

/* Withdraws what the files no longer have, and takes down what they have elsewhere. The tags of the
 * first leave `laid`, and the second join `moving` under theirs. */
static void clear_the_way(room_t *room, GHashTable *laid, GHashTable *moving, step_t *step)
{
    g_autoptr(GHashTable) placements = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < room->def->n_objects; i++) {
        g_hash_table_insert(placements, room->def->objects[i]->id, room->def->objects[i]);
    }
    entity_list_t things = entity_list(&room->floor, step);
    for (size_t i = 0; i < things.count; i++) {
        entity_t *object = things.entities[i];
        char *tag = object_state(object)->tag;
        if (tag == NULL || !object_is_the_worlds(object)) {
            continue;
        }
        const Warren__PlacementDef *placement = g_hash_table_lookup(placements, tag);
        if (placement != NULL && strcmp(placement->template_, object->record->template_) == 0) {
            if (must_move(room, object, placement)) {
                pieces_take_down(room, object, step);
                g_hash_table_insert(moving, placement->id, object);
            }
            note_placement(room, object, placement);
        } else if (!has_a_stakeholder(object, step)) {
            g_hash_table_remove(laid, tag);
            laying_withdraw(room, object, BY_THE_FILES, step);
        }
    }
}

static void forget_withdrawn(room_t *room, GHashTable *laid)
{
    Warren__RoomState *state = room_edit(room);
    for (size_t i = state->n_laid; i-- > 0;) {
        if (!g_hash_table_contains(laid, state->laid[i])) {
            record_remove_text(state->laid, &state->n_laid, i);
        }
    }
}

void laying_complete(room_t *room, step_t *step)
{
    uint64_t digest = room->def != NULL ? digest_placements(room) : room->state->laid_digest;
    if (digest == room->state->laid_digest) {
        return;
    }
    g_autoptr(GHashTable) laid = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) moving = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < room->state->n_laid; i++) {
        g_hash_table_add(laid, room->state->laid[i]);
    }
    clear_the_way(room, laid, moving, step);
    forget_withdrawn(room, laid);
    for (size_t i = 0; i < room->def->n_objects; i++) {
        const Warren__PlacementDef *placement = room->def->objects[i];
        entity_t *object = g_hash_table_lookup(moving, placement->id);
        if (object != NULL) {
            stand(room, object, placement, step);
        } else if (!g_hash_table_contains(laid, placement->id)) {
            lay(room, placement, step);
        }
    }
    Warren__RoomState *state = room_edit(room);
    RECORD_SET(state, laid_digest, digest);
    step->is_durable = true;
}

static bool needs_restoring(const entity_t *object)
{
    const Warren__ObjectState *state = object_state(object);
    return object->def != NULL && object->def->resets && object_is_the_worlds(object) &&
           (state->has_status || state->has_is_locked || state->has_uses);
}

static void on_reset(room_t *room, step_t *step)
{
    laying_complete(room, step);
    entity_list_t things = entity_list(&room->floor, step);
    for (size_t i = 0; i < things.count; i++) {
        entity_t *object = things.entities[i];
        if (needs_restoring(object)) {
            Warren__ObjectState *state = object_edit(room, object);
            RECORD_CLEAR(state, status);
            RECORD_CLEAR(state, is_locked);
            RECORD_CLEAR(state, uses);
            status_tell(room, (story_t){.kind = "updated", .thing = object}, step);
        }
    }
}

const family_t laying_family = {
    .on_reset = on_reset,
    .refresh = laying_complete,
};
