#include "actors/room/tree.h"

#include "actors/room/draft.h"
#include "actors/room/entity.h"

void tree_free_entity(void *data)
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
    } else if (queue_of(room, entity) == &room->asleep) {
        room->asleep_entities += change;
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

static void join_audience(room_t *room, entity_t *player)
{
    if (room->audience == NULL) {
        room->audience = g_ptr_array_new();
    }
    g_ptr_array_add(room->audience, player);
}

static void leave_audience(room_t *room, entity_t *player)
{
    g_ptr_array_remove(room->audience, player);
    if (room->audience->len == 0) {
        g_clear_pointer(&room->audience, g_ptr_array_unref);
    }
}

void tree_link(room_t *room, entity_t *entity, entity_t *holder)
{
    entity->holder = holder;
    GQueue *queue = queue_of(room, entity);
    g_queue_push_tail_link(queue, &entity->link);
    if (queue == &room->awake) {
        join_audience(room, entity);
    }
    count_in_holders(room, entity, true);
    note_change_of_place(room, entity);
}

void tree_unlink(room_t *room, entity_t *entity)
{
    note_change_of_place(room, entity);
    count_in_holders(room, entity, false);
    GQueue *queue = queue_of(room, entity);
    g_queue_unlink(queue, &entity->link);
    if (queue == &room->awake) {
        leave_audience(room, entity);
    }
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

entity_t *tree_add(room_t *room, const Warren__Entity *record)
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
    if (room->entities == NULL) {
        room->entities = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, tree_free_entity);
    }
    g_hash_table_insert(room->entities, entity->record->id, entity);
    tree_link(room, entity, NULL);
    return entity;
}

entity_t *tree_named_holder(const room_t *room, const entity_t *entity)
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

void tree_nest(room_t *room, GPtrArray *entities)
{
    g_ptr_array_sort(entities, compare_placed);
    for (guint i = 0; i < entities->len; i++) {
        entity_t *entity = entities->pdata[i];
        tree_unlink(room, entity);
        tree_link(room, entity, tree_named_holder(room, entity));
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
    room->asleep_entities = room->asleep.length;
    room->beings_version++;
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    g_autoptr(GList) entities = g_hash_table_get_values(room->entities);
    for (GList *link = entities; link != NULL; link = link->next) {
        entity_t *entity = link->data;
        g_queue_init(&entity->contents);
        entity->nested = 0;
        if (!entity_is_player(entity)) {
            entity->link = (GList){.data = entity};
            tree_link(room, entity, NULL);
            g_ptr_array_add(loose, entity);
        }
    }
    tree_nest(room, loose);
    room->floor_version++;
    room->things_version++;
}

void room_bury(room_t *room)
{
    g_clear_slist(&room->gone, tree_free_entity);
}
