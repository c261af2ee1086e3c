#include "actors/objects/laying.h"

#include "actors/objects/object.h"
#include "actors/room/story.h"

static void lay(room_t *room, const Warren__PlacementDef *placement, step_t *step)
{
    const Warren__ItemDef *def = world_item(room->world, placement->template_);
    cause_t cause = {.kind = WARREN__LEDGER_ENTRY__CAUSE__RESET};
    entity_t *object = item_create(room, def, 1, NULL, cause, step);
    Warren__ObjectState *state = object_edit(room, object);
    record_set_text(&state->tag, placement->id);
    state->has_recharge_ms = placement->has_recharge_millis;
    state->recharge_ms = placement->recharge_millis;

    Warren__Spot spot = WARREN__SPOT__INIT;
    bool has_spot = room->ground != NULL && placement->n_at == 2;
    if (has_spot) {
        spot.x = (int32_t)placement->at[0];
        spot.y = (int32_t)placement->at[1];
        spot.has_heading = heading_of_direction(placement->facing, &spot.heading);
        RECORD_SET(&spot, z, object_resting_height(room, object, &spot));
    }
    object_set_up(room, object, has_spot ? &spot : NULL, step);
    Warren__RoomState *room_state = room_edit(room);
    record_append_text(&room_state->laid, &room_state->n_laid, placement->id);
    story_tell(room, &(story_t){.kind = "placed", .thing = object}, step);
}

void laying_complete(room_t *room, step_t *step)
{
    if (room->def->n_objects == 0) {
        return;
    }
    g_autoptr(GHashTable) laid = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < room->state->n_laid; i++) {
        g_hash_table_add(laid, room->state->laid[i]);
    }
    for (size_t i = 0; i < room->def->n_objects; i++) {
        if (!g_hash_table_contains(laid, room->def->objects[i]->id)) {
            lay(room, room->def->objects[i], step);
        }
    }
}

const family_t laying_family = {
    .on_reset = laying_complete,
};
