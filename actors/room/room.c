#include "actors/room/room.h"

#include "actors/estates/estate.h"
#include "actors/grid/layout.h"
#include "actors/room/draft.h"
#include "actors/room/entity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void entity_free(void *data)
{
    entity_t *entity = data;
    record_free(entity->record);
    g_free(entity);
}

static GQueue *queue_of(room_t *room, const entity_t *entity)
{
    if (entity->holder != NULL) {
        return &entity->holder->contents;
    }
    if (!entity_is_player(entity)) {
        return entity_is_item(entity) ? &room->floor : &room->creatures;
    }
    if (entity_is_awake(entity)) {
        return &room->awake;
    }
    return player_state(entity)->has_lingers_until_ms ? &room->lingering : &room->asleep;
}

/* Adds or subtracts `entity` and its contents in the counts of all around it. */
static void count_in_holders(room_t *room, entity_t *entity, bool is_joining)
{
    uint32_t size = entity->nested + 1;
    uint32_t change = is_joining ? size : -size;
    while (entity->holder != NULL) {
        entity = entity->holder;
        entity->nested += change;
    }
    if (entity_is_item(entity)) {
        room->floor_items += change;
    }
}

void room_note_floor_change(room_t *room, const entity_t *thing)
{
    room->floor_version++;
    room->things_version++;
    room->has_behaviors = room->has_behaviors || (thing->def != NULL && thing->def->has_behavior);
    const Warren__ObjectState *object = thing->record->state->object;
    for (size_t i = 0; object != NULL && i < object->n_tasks; i++) {
        room->first_task_at_ms = MIN(room->first_task_at_ms, object->tasks[i]->at_ms);
    }
}

static void note_change_of_place(room_t *room, const entity_t *entity)
{
    room->plan.is_stale = true;
    if (!entity_is_item(entity)) {
        room->beings_version++;
    } else if (entity->holder == NULL) {
        room_note_floor_change(room, entity);
    }
}

static void link_entity(room_t *room, entity_t *entity, entity_t *holder)
{
    entity->holder = holder;
    g_queue_push_tail_link(queue_of(room, entity), &entity->link);
    count_in_holders(room, entity, true);
    note_change_of_place(room, entity);
}

static void unlink_entity(room_t *room, entity_t *entity)
{
    note_change_of_place(room, entity);
    count_in_holders(room, entity, false);
    g_queue_unlink(queue_of(room, entity), &entity->link);
    entity->holder = NULL;
}

/* Accounts make characters, and know nothing of the world's rules. */
static void give_first_vitals(const room_t *room, Warren__EntityState *state)
{
    Warren__FighterState fresh = WARREN__FIGHTER_STATE__INIT;
    fresh.hp = room_rules(room)->players->hp;
    fresh.hp_max = fresh.hp;
    state->fighter = record_copy(&fresh.base);
}

void room_note_timers(room_t *room, const entity_t *entity)
{
    const Warren__EntityState *state = entity->record->state;
    for (size_t i = 0; i < state->n_timers; i++) {
        room->first_timer_at_ms = MIN(room->first_timer_at_ms, state->timers[i]->due_at_ms);
    }
}

static void note_script(room_t *room, entity_t *entity, const char *name)
{
    entity->script = name != NULL ? world_script(room->world, name) : NULL;
    room->has_scripted_things = room->has_scripted_things || entity->script != NULL;
    room_note_timers(room, entity);
}

/* The new entity has no holder, whichever its record names. */
static entity_t *add_entity(room_t *room, const Warren__Entity *record)
{
    entity_t *entity = g_new0(entity_t, 1);
    entity->record = record_copy(&record->base);
    entity->link.data = entity;
    if (entity_is_item(entity)) {
        entity->def = world_item(room->world, record->template_);
        note_script(room, entity, entity->def != NULL ? entity->def->script : NULL);
    } else if (entity_is_creature(entity)) {
        entity->creature = world_creature(room->world, record->template_);
        note_script(room, entity, entity->creature != NULL ? entity->creature->script : NULL);
    } else if (record->state->fighter == NULL) {
        give_first_vitals(room, entity->record->state);
    }
    if (record->state->has_expires_at_ms) {
        room->first_expiry_at_ms = MIN(room->first_expiry_at_ms, record->state->expires_at_ms);
    }
    draft_note_entity(room->draft, entity, true);
    g_hash_table_insert(room->entities, entity->record->id, entity);
    link_entity(room, entity, NULL);
    return entity;
}

/* An item whose holder is missing, or is inside it, falls to the floor rather than be lost. */
static entity_t *named_holder(const room_t *room, const entity_t *entity)
{
    const char *id = entity->record->holder;
    entity_t *holder = entity_is_item(entity) ? room_entity(room, id) : NULL;
    return holder != NULL && !entity_is_within(holder, entity) ? holder : NULL;
}

static int compare_placed(const void *left, const void *right)
{
    uint64_t left_placed = (*(entity_t *const *)left)->record->state->placed;
    uint64_t right_placed = (*(entity_t *const *)right)->record->state->placed;
    return (left_placed > right_placed) - (left_placed < right_placed);
}

/* Each of `entities` is linked, and holds nothing. */
static void nest(room_t *room, GPtrArray *entities)
{
    g_ptr_array_sort(entities, compare_placed);
    for (guint i = 0; i < entities->len; i++) {
        entity_t *entity = entities->pdata[i];
        unlink_entity(room, entity);
        link_entity(room, entity, named_holder(room, entity));
    }
}

void room_restore_entity(room_t *room, entity_t *entity, Warren__Entity *record)
{
    if (entity->is_gone) {
        room->gone = g_slist_remove(room->gone, entity);
    } else {
        g_hash_table_steal(room->entities, entity->record->id);
    }
    entity->is_gone = record == NULL;
    if (entity->is_gone) {
        entity->holder = NULL;
        room->gone = g_slist_prepend(room->gone, entity);
        return;
    }
    record_free(entity->record);
    entity->record = record;
    g_hash_table_insert(room->entities, record->id, entity);
    room->first_expiry_at_ms = 0;
}

void room_relink(room_t *room)
{
    g_queue_init(&room->floor);
    g_queue_init(&room->creatures);
    room->floor_items = 0;
    room->beings_version++;
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    g_autoptr(GList) entities = g_hash_table_get_values(room->entities);
    for (GList *link = entities; link != NULL; link = link->next) {
        entity_t *entity = link->data;
        g_queue_init(&entity->contents);
        entity->nested = 0;
        if (!entity_is_player(entity)) {
            entity->link = (GList){.data = entity};
            link_entity(room, entity, NULL);
            g_ptr_array_add(loose, entity);
        }
    }
    nest(room, loose);
    room->floor_version++;
    room->things_version++;
}

static bool load_entities(room_t *room, const Warren__Rows *rows)
{
    g_autoptr(GPtrArray) loaded = g_ptr_array_sized_new((guint)rows->n_entities);
    for (size_t i = 0; i < rows->n_entities; i++) {
        const Warren__Entity *record = rows->entities[i];
        if (!entity_record_is_sound(record) || room_entity(room, record->id) != NULL) {
            return false;
        }
        g_ptr_array_add(loaded, add_entity(room, record));
        room->placed = MAX(room->placed, record->state->placed);
    }
    nest(room, loaded);
    return true;
}

room_t *room_load(const world_t *world, const char *id, const Warren__Rows *rows)
{
    room_t *room = g_new0(room_t, 1);
    room->id = g_strdup(id);
    room->world = world;
    room->def = world_room(world, id);
    room->entities = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entity_free);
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

void room_bury(room_t *room)
{
    g_clear_slist(&room->gone, entity_free);
}

void room_free(room_t *room)
{
    room_bury(room);
    layout_free(room->layout);
    g_clear_pointer(&room->cues, g_array_unref);
    g_hash_table_unref(room->entities);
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
        rows.state.data =
            arena_alloc_raw(step->scratch, warren__room_state__get_packed_size(room->state));
        rows.state.len = warren__room_state__pack(room->state, rows.state.data);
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
    for (size_t i = 0; room->def != NULL && i < room->def->n_flags; i++) {
        if (room->def->flags[i] == flag) {
            return true;
        }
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
    return id != NULL ? g_hash_table_lookup(room->entities, id) : NULL;
}

entity_t *room_player(const room_t *room, const char *id)
{
    entity_t *entity = room_entity(room, id);
    return entity != NULL && entity_is_player(entity) ? entity : NULL;
}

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
    unlink_entity(room, player);
    player->presence = presence;
    if (player_state(player)->has_lingers_until_ms) {
        Warren__PlayerState *state = player_edit(room, player);
        RECORD_CLEAR(state, lingers_until_ms);
    }
    link_entity(room, player, NULL);
}

void room_set_lingering(room_t *room, entity_t *player, int64_t until_ms)
{
    Warren__PlayerState *state = player_edit(room, player);
    unlink_entity(room, player);
    player->presence = (presence_t){0};
    RECORD_SET(state, lingers_until_ms, until_ms);
    link_entity(room, player, NULL);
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
    unlink_entity(room, entity);
    link_entity(room, entity, holder);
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
    entity = add_entity(room, record);
    room_set_spot(room, entity, NULL);
    g_clear_pointer(&entity->record->state->walk, record_free);
    room_place(room, entity, named_holder(room, entity), step);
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
    entity_t *entity = add_entity(room, &record);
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
    unlink_entity(room, entity);
    step->is_durable = true;
}
