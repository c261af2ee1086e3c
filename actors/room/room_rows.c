/* A room from its stored rows, and back. */
#include "actors/estates/estate.h"
#include "actors/grid/layout.h"
#include "actors/room/room.h"
#include "actors/room/tree.h"
#include "messages/codec.h"

bool entity_record_is_sound(const Warren__Entity *record)
{
    const Warren__EntityState *state = record->state;
    switch (record->kind) {
    case WARREN__KIND__PLAYER:
        return record->id[0] == '@' && state->player != NULL;
    case WARREN__KIND__ITEM:
        return record->template_ != NULL && record->quantity > 0;
    case WARREN__KIND__CREATURE:
    case WARREN__KIND__NPC:
        return record->template_ != NULL && state->creature != NULL && state->fighter != NULL;
    default:
        return false;
    }
}

static bool load_entities(room_t *room, const Warren__Rows *rows)
{
    g_autoptr(GPtrArray) loaded = g_ptr_array_sized_new((guint)rows->n_entities);
    for (size_t i = 0; i < rows->n_entities; i++) {
        const Warren__Entity *record = rows->entities[i];
        if (!entity_record_is_sound(record) || room_entity(room, record->id) != NULL) {
            return false;
        }
        g_ptr_array_add(loaded, tree_add(room, record));
        room->placed = MAX(room->placed, record->state->placed);
    }
    tree_nest(room, loaded);
    return true;
}

room_t *room_load(const world_t *world, const char *id, const Warren__Rows *rows)
{
    room_t *room = g_new0(room_t, 1);
    room->id = g_strdup(id);
    room->world = world;
    room->def = world_room(world, id);
    room->changed_ids = g_ptr_array_new_with_free_func(g_free);
    room->plan.alarm_at_ms = rows->has_alarm_at_ms ? rows->alarm_at_ms : STEP_NEVER;
    room->first_expiry_at_ms = STEP_NEVER;
    room->first_task_at_ms = STEP_NEVER;
    room->first_timer_at_ms = STEP_NEVER;
    room->ground = world_floor(world, room->def);
    if (rows->state.len > 0) {
        room->state = warren__room_state__unpack(NULL, rows->state.len, rows->state.data);
    } else {
        Warren__RoomState fresh = WARREN__ROOM_STATE__INIT;
        room->state = record_copy(&fresh.base);
    }
    if (room->state == NULL || !load_entities(room, rows)) {
        room_free(room);
        return NULL;
    }
    for (size_t i = 0; i < room->state->n_timers; i++) {
        room->first_timer_at_ms = MIN(room->first_timer_at_ms, room->state->timers[i]->due_at_ms);
    }
    estate_define(room);
    return room;
}

void room_free(room_t *room)
{
    room_bury(room);
    layout_free(room->layout);
    g_clear_pointer(&room->audience, g_ptr_array_unref);
    g_clear_pointer(&room->cues, g_array_unref);
    g_clear_pointer(&room->entities, g_hash_table_unref);
    g_clear_pointer(&room->roll_calls, g_hash_table_unref);
    g_ptr_array_unref(room->changed_ids);
    record_free(room->state);
    estate_free_def(room->own_def);
    g_free(room->id);
    g_free(room);
}

void room_save(room_t *room, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.entities = step_list(step, room->changed_ids->len);
    rows.removed_entities = step_list(step, room->changed_ids->len);
    for (guint i = 0; i < room->changed_ids->len; i++) {
        char *id = room->changed_ids->pdata[i];
        entity_t *entity = room_entity(room, id);
        if (entity == NULL) {
            rows.removed_entities[rows.n_removed_entities++] = id;
        } else {
            rows.entities[rows.n_entities++] = entity->record;
            entity->is_changed = false;
        }
    }
    if (room->plan.is_alarm_changed) {
        RECORD_SET(&rows, alarm_at_ms, room->plan.alarm_at_ms);
    }
    if (room->is_state_changed) {
        RECORD_SET(room->state, version, room->state->version + 1);
        rows.has_state = true;
        rows.state = codec_pack_in(step->scratch, &room->state->base);
    }
    step_write(step, &rows);
    g_ptr_array_set_size(room->changed_ids, 0);
    room->is_state_changed = false;
    room->has_changed_entities = false;
    room->plan.is_alarm_changed = false;
}

bool room_has_unsaved(const room_t *room)
{
    return room->changed_ids->len > 0 || room->is_state_changed || room->plan.is_alarm_changed;
}

bool room_has_only_motion_unsaved(const room_t *room)
{
    return !room->has_changed_entities && !room->is_state_changed && !room->plan.is_alarm_changed;
}
