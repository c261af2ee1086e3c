#include "actors/room/room.h"

#include "actors/room/draft.h"
#include "actors/room/entity.h"
#include "actors/room/tree.h"
#include "content/room_flags.h"

#include <inttypes.h>
#include <string.h>

bool room_is_start(const room_t *room)
{
    return strcmp(room->id, world_content(room->world)->world->start) == 0;
}

bool room_is_occupied(const room_t *room)
{
    return room->awake.length > 0 || room->lingering.length > 0;
}

bool room_has_flag(const room_t *room, Warren__RoomDef__Flag flag)
{
    if (room->def != NULL && room_def_has_flag(room->def, flag)) {
        return true;
    }
    for (size_t i = 0; i < room->state->n_flags; i++) {
        const ProtobufCEnumValue *known =
            protobuf_c_enum_descriptor_get_value(&warren__room_def__flag__descriptor, (int)flag);
        if (g_ascii_strcasecmp(room->state->flags[i], known->name) == 0) {
            return true;
        }
    }
    return false;
}

const Warren__Rules *room_rules(const room_t *room)
{
    return world_rules(room->world);
}

Warren__Spot room_entry(const room_t *room)
{
    Warren__Spot entry = WARREN__SPOT__INIT;
    entry.x = (int32_t)room->def->entry[0];
    entry.y = (int32_t)room->def->entry[1];
    RECORD_SET(&entry, z, floor_height(room->ground, entry.x, entry.y));
    return entry;
}

entity_t *room_entity(const room_t *room, const char *id)
{
    return id != NULL && room->entities != NULL ? g_hash_table_lookup(room->entities, id) : NULL;
}

guint room_count_entities(const room_t *room)
{
    return room->entities != NULL ? g_hash_table_size(room->entities) : 0;
}

entity_t *room_player(const room_t *room, const char *id)
{
    entity_t *entity = room_entity(room, id);
    return entity != NULL && entity_is_player(entity) ? entity : NULL;
}

Warren__RoomState *room_edit(room_t *room)
{
    draft_note_state(room->draft);
    room->is_state_changed = true;
    room->plan.is_stale = true;
    return room->state;
}

Warren__EntityState *entity_edit_motion(room_t *room, entity_t *entity)
{
    draft_note_entity(room->draft, entity, false);
    if (!entity->is_changed) {
        entity->is_changed = true;
        g_ptr_array_add(room->changed_ids, g_strdup(entity->record->id));
    }
    for (entity_t *around = entity->holder; around != NULL; around = around->holder) {
        around->is_load_changed = true;
    }
    room->plan.is_stale = true;
    return entity->record->state;
}

Warren__EntityState *entity_edit(room_t *room, entity_t *entity)
{
    room->has_changed_entities = true;
    return entity_edit_motion(room, entity);
}

Warren__PlayerState *player_edit(room_t *room, entity_t *player)
{
    return entity_edit(room, player)->player;
}

Warren__FighterState *fighter_edit(room_t *room, entity_t *being)
{
    return entity_edit(room, being)->fighter;
}

Warren__CreatureState *creature_edit(room_t *room, entity_t *creature)
{
    return entity_edit(room, creature)->creature;
}

Warren__ItemState *item_edit(room_t *room, entity_t *item)
{
    Warren__EntityState *state = entity_edit(room, item);
    if (state->item == NULL) {
        state->item = record_copy(&item_state(item)->base);
    }
    return state->item;
}

void player_note_request(entity_t *player, uint64_t request, Warren__Code code)
{
    player->record->state->player->last_request = request;
    player->record->state->player->last_code = code;
}

void room_set_presence(room_t *room, entity_t *player, presence_t presence)
{
    tree_unlink(room, player);
    player->presence = presence;
    if (player_state(player)->has_lingers_until_ms) {
        Warren__PlayerState *state = player_edit(room, player);
        RECORD_CLEAR(state, lingers_until_ms);
    }
    tree_link(room, player, NULL);
}

void room_set_lingering(room_t *room, entity_t *player, int64_t until_ms)
{
    Warren__PlayerState *state = player_edit(room, player);
    tree_unlink(room, player);
    player->presence = (presence_t){0};
    RECORD_SET(state, lingers_until_ms, until_ms);
    tree_link(room, player, NULL);
}

void room_set_expiry(room_t *room, entity_t *entity, int64_t at_ms)
{
    Warren__EntityState *state = entity_edit(room, entity);
    state->has_expires_at_ms = at_ms != STEP_NEVER;
    state->expires_at_ms = state->has_expires_at_ms ? at_ms : 0;
    room->first_expiry_at_ms = MIN(room->first_expiry_at_ms, at_ms);
}

void room_set_spot(room_t *room, entity_t *entity, const Warren__Spot *spot)
{
    Warren__EntityState *state = entity_edit_motion(room, entity);
    state->has_ground_height = spot != NULL && room->ground != NULL;
    state->ground_height =
        state->has_ground_height ? floor_height(room->ground, spot->x, spot->y) : 0;
    if (spot == NULL) {
        g_clear_pointer(&state->spot, record_free);
    } else if (state->spot == NULL) {
        state->spot = record_copy(&spot->base);
    } else {
        ProtobufCMessage base = state->spot->base;
        *state->spot = *spot;
        state->spot->base = base;
    }
}

/* What comes to the floor lies where its holder stands, or else on the entry tile. */
static void drop_to_ground(room_t *room, entity_t *entity)
{
    const Warren__Spot *near = entity_spot(entity_outermost(entity));
    Warren__Spot spot = room_entry(room);
    if (near != NULL) {
        spot.x = near->x;
        spot.y = near->y;
        spot.z = near->z;
    }
    room_set_spot(room, entity, &spot);
}

void room_place(room_t *room, entity_t *entity, entity_t *holder, step_t *step)
{
    Warren__EntityState *state = entity_edit(room, entity);
    if (holder == NULL && room->ground != NULL) {
        drop_to_ground(room, entity);
    } else {
        room_set_spot(room, entity, NULL);
    }
    tree_unlink(room, entity);
    tree_link(room, entity, holder);
    record_set_text(&entity->record->holder, holder == NULL ? NULL : holder->record->id);
    RECORD_SET(state, placed, ++room->placed);
    RECORD_SET(state, moved_at_ms, step->now_ms);
    step->is_durable = true;
}

entity_t *room_adopt(room_t *room, const Warren__Entity *record, step_t *step)
{
    entity_t *entity = room_entity(room, record->id);
    if (entity != NULL) {
        g_warning("room %s already has %s, so the stored world is damaged: run `warren audit`",
                  room->id, record->id);
        return entity;
    }
    entity = tree_add(room, record);
    room_set_spot(room, entity, NULL);
    g_clear_pointer(&entity->record->state->walk, record_free);
    room_place(room, entity, tree_named_holder(room, entity), step);
    return entity;
}

entity_t *room_add(room_t *room, const Warren__Entity *model, entity_t *holder, step_t *step)
{
    Warren__Entity record = *model;
    /* Only a false peer or a damaged file can have taken an id that has not been issued. */
    do {
        uint64_t number = ++room_edit(room)->ids_issued;
        record.id = arena_printf(step->scratch, "%s#%" PRIu64, room->id, number);
    } while (room_entity(room, record.id) != NULL);
    entity_t *entity = tree_add(room, &record);
    RECORD_SET(entity->record->state, created_at_ms, step->now_ms);
    room_place(room, entity, holder, step);
    return entity;
}

void room_release(room_t *room, entity_t *entity, step_t *step)
{
    entity_list_t gone = entity_tree(entity, step);
    for (size_t i = 0; i < gone.count; i++) {
        entity_edit(room, gone.entities[i]);
        gone.entities[i]->is_gone = true;
        g_hash_table_steal(room->entities, gone.entities[i]->record->id);
        room->gone = g_slist_prepend(room->gone, gone.entities[i]);
    }
    tree_unlink(room, entity);
    step->is_durable = true;
}
