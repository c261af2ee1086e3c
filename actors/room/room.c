#include "actors/room/room.h"

#include "actors/room/entity.h"
#include "actors/room/ledger.h"
#include "messages/address.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Seeds stay exact as JSON numbers. */
#define SEED_MASK ((UINT64_C(1) << 53) - 1)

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
        return &room->floor;
    }
    return entity_is_awake(entity) ? &room->awake : &room->asleep;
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
    if (!entity_is_player(entity)) {
        room->floor_items += change;
    }
}

static void link_entity(room_t *room, entity_t *entity, entity_t *holder)
{
    entity->holder = holder;
    g_queue_push_tail_link(queue_of(room, entity), &entity->link);
    count_in_holders(room, entity, true);
}

static void unlink_entity(room_t *room, entity_t *entity)
{
    count_in_holders(room, entity, false);
    g_queue_unlink(queue_of(room, entity), &entity->link);
    entity->holder = NULL;
}

/* The new entity lies on the floor, or sleeps, whatever holder its record names. */
static entity_t *add_entity(room_t *room, const Warren__Entity *record)
{
    entity_t *entity = g_new0(entity_t, 1);
    entity->record = record_copy(&record->base);
    entity->link.data = entity;
    if (record->template_ != NULL) {
        entity->def = world_item(room->world, record->template_);
    }
    g_hash_table_insert(room->entities, entity->record->id, entity);
    link_entity(room, entity, NULL);
    return entity;
}

/* An item whose holder is missing, or is inside it, falls to the floor rather than be lost. */
static entity_t *named_holder(const room_t *room, const entity_t *entity)
{
    const char *id = entity->record->holder;
    entity_t *holder = id == NULL || entity_is_player(entity) ? NULL : room_entity(room, id);
    return holder != NULL && !entity_is_within(holder, entity) ? holder : NULL;
}

static int compare_placed(const void *left, const void *right)
{
    uint64_t left_placed = (*(entity_t *const *)left)->record->state->placed;
    uint64_t right_placed = (*(entity_t *const *)right)->record->state->placed;
    return (left_placed > right_placed) - (left_placed < right_placed);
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
    g_ptr_array_sort(loaded, compare_placed);
    for (guint i = 0; i < loaded->len; i++) {
        entity_t *entity = loaded->pdata[i];
        unlink_entity(room, entity);
        link_entity(room, entity, named_holder(room, entity));
    }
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
    return room;
}

void room_free(room_t *room)
{
    g_hash_table_unref(room->entities);
    g_ptr_array_unref(room->changed_ids);
    record_free(room->state);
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
    if (room->is_state_changed) {
        rows.has_state = true;
        rows.state.data =
            arena_alloc_raw(step->scratch, warren__room_state__get_packed_size(room->state));
        rows.state.len = warren__room_state__pack(room->state, rows.state.data);
    }
    step_write(step, &rows);
    g_ptr_array_set_size(room->changed_ids, 0);
    room->is_state_changed = false;
}

bool room_has_unsaved(const room_t *room)
{
    return room->changed_ids->len > 0 || room->is_state_changed;
}

bool room_is_start(const room_t *room)
{
    return strcmp(room->id, world_content(room->world)->world->start) == 0;
}

char *room_start_address(const room_t *room, step_t *step)
{
    return step_keep(step, address_of_room(world_content(room->world)->world->start));
}

entity_t *room_entity(const room_t *room, const char *id)
{
    return g_hash_table_lookup(room->entities, id);
}

entity_t *room_player(const room_t *room, const char *id)
{
    entity_t *entity = room_entity(room, id);
    return entity != NULL && entity_is_player(entity) ? entity : NULL;
}

bool entity_record_is_sound(const Warren__Entity *record)
{
    if (record->kind == WARREN__KIND__PLAYER) {
        return record->id[0] == '@' && record->state->player != NULL;
    }
    return record->kind == WARREN__KIND__ITEM && record->template_ != NULL && record->quantity > 0;
}

void room_touch(room_t *room, entity_t *entity)
{
    if (!entity->is_changed) {
        entity->is_changed = true;
        g_ptr_array_add(room->changed_ids, g_strdup(entity->record->id));
    }
}

void room_set_presence(room_t *room, entity_t *player, presence_t presence)
{
    unlink_entity(room, player);
    player->presence = presence;
    link_entity(room, player, NULL);
}

static void place(room_t *room, entity_t *item, entity_t *holder, step_t *step)
{
    unlink_entity(room, item);
    link_entity(room, item, holder);

    Warren__Entity *record = item->record;
    g_free(record->holder);
    record->holder = holder == NULL ? NULL : g_strdup(holder->record->id);
    record->state->has_placed = true;
    record->state->placed = ++room->placed;
    room_touch(room, item);
    step->is_durable = true;
}

void room_move(room_t *room, entity_t *item, entity_t *holder, cause_t cause, step_t *step)
{
    bool changes_hands = entity_bearer(item) != entity_bearer(holder);
    place(room, item, holder, step);
    ledger_record(item, cause, NULL, step);
    if (!changes_hands) {
        return;
    }
    entity_list_t inside = entity_forest(&item->contents, step);
    for (size_t i = 0; i < inside.count; i++) {
        ledger_record(inside.entities[i], cause, item, step);
        room_touch(room, inside.entities[i]);
    }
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
    place(room, entity, named_holder(room, entity), step);
    return entity;
}

void room_release(room_t *room, entity_t *entity, step_t *step)
{
    entity_list_t gone = entity_tree(entity, step);
    unlink_entity(room, entity);
    for (size_t i = 0; i < gone.count; i++) {
        room_touch(room, gone.entities[i]);
        g_hash_table_remove(room->entities, gone.entities[i]->record->id);
    }
    step->is_durable = true;
}

static Warren__Tally *edit_tally(room_t *room, const char *template)
{
    Warren__RoomState *state = room->state;
    room->is_state_changed = true;
    for (size_t i = 0; i < state->n_tallies; i++) {
        if (strcmp(state->tallies[i]->template_, template) == 0) {
            return state->tallies[i];
        }
    }
    Warren__Tally fresh = WARREN__TALLY__INIT;
    fresh.template_ = (char *)template;
    state->tallies = g_renew(Warren__Tally *, state->tallies, state->n_tallies + 1);
    state->tallies[state->n_tallies] = record_copy(&fresh.base);
    return state->tallies[state->n_tallies++];
}

/* Adds a copy of `model` under an id that nothing anywhere has had. */
static entity_t *add_item(room_t *room, Warren__Entity model, entity_t *holder, step_t *step)
{
    room->is_state_changed = true;
    model.id = arena_printf(step->scratch, "%s#%" PRIu64, room->id, ++room->state->ids_issued);
    entity_t *item = add_entity(room, &model);
    item->record->state->entries = 0;
    place(room, item, holder, step);
    return item;
}

entity_t *room_create(room_t *room, const Warren__ItemDef *def, uint32_t quantity, entity_t *holder,
                      cause_t cause, step_t *step)
{
    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    Warren__Entity model = WARREN__ENTITY__INIT;
    model.kind = WARREN__KIND__ITEM;
    model.name = def->name;
    model.template_ = def->id;
    model.quantity = quantity;
    model.state = &state;
    edit_tally(room, def->id)->created += quantity;
    entity_t *item = add_item(room, model, holder, step);
    ledger_record(item, cause, NULL, step);
    return item;
}

void room_destroy(room_t *room, entity_t *item, cause_t cause, step_t *step)
{
    entity_list_t doomed = entity_tree(item, step);
    for (size_t i = 0; i < doomed.count; i++) {
        const Warren__Entity *record = doomed.entities[i]->record;
        edit_tally(room, record->template_)->destroyed += record->quantity;
        ledger_record_end(doomed.entities[i], cause, i > 0 ? item : NULL, step);
    }
    room_release(room, item, step);
}

entity_t *room_split(room_t *room, entity_t *stack, uint32_t quantity, const entity_t *player,
                     step_t *step)
{
    Warren__Entity model = *stack->record;
    model.quantity = quantity;
    stack->record->quantity -= quantity;
    room_touch(room, stack);
    entity_t *part = add_item(room, model, stack->holder, step);
    ledger_record(stack, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__SPLIT_OFF, player}, part, step);
    ledger_record(part, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__SPLIT_FROM, player}, stack, step);
    return part;
}

void room_join(room_t *room, entity_t *stack, entity_t *item, const entity_t *player, step_t *step)
{
    stack->record->quantity += item->record->quantity;
    ledger_record_end(item, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__JOINED_INTO, player}, stack,
                      step);
    ledger_record(stack, (cause_t){WARREN__LEDGER_ENTRY__CAUSE__JOINED_BY, player}, item, step);
    room_touch(room, stack);
    room_release(room, item, step);
}

void room_renew(room_t *room, step_t *step)
{
    Warren__RoomState *state = room->state;
    if (state->resets == 0) {
        state->created_at_ms = step->now_ms;
    }
    state->has_seed = state->has_created_at_ms = state->has_last_reset_at_ms = true;
    state->resets++;
    state->last_reset_at_ms = step->now_ms;
    const char *window = arena_printf(step->scratch, "%" PRIu64 " %" PRIu64 " %s", state->resets,
                                      step->setting->seed, room->id);
    state->seed = address_hash(window) & SEED_MASK;
    room->is_state_changed = true;
    step->is_durable = true;
}
