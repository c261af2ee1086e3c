#include "actors/room/draft.h"

#include "actors/room/travel.h"

#include <assert.h>

typedef struct {
    Warren__Entity *record; /* NULL if the draft made the entity. */
    bool was_changed;
} before_t;

static void before_free(void *data)
{
    before_t *before = data;
    record_free(before->record);
    g_free(before);
}

void draft_begin(draft_t *draft, room_t *room, step_t *step)
{
    *draft = (draft_t){
        .outer = room->draft,
        .room = room,
        .step = step,
        .was_state_changed = room->is_state_changed,
        .changed_ids = room->changed_ids->len,
        .knocks = room->knocks,
        .placed = room->placed,
        .moves = room->moves != NULL ? room->moves->len : 0,
        .cues = room->cues != NULL ? room->cues->len : 0,
        .serials = arena_alloc_raw(step->scratch, room->awake.length * sizeof(uint64_t)),
        .envelopes = step->envelopes->len,
        .letters = step->letters->len,
        .rows = step->rows->len,
        .output_bytes = step->output_bytes,
        .was_durable = step->is_durable,
    };
    for (guint i = 0; i < room->awake.length; i++) {
        const entity_t *player = room->audience->pdata[i];
        draft->serials[i] = player->presence.serial;
    }
    room->draft = draft;
}

void draft_note_entity(draft_t *draft, entity_t *entity, bool is_new)
{
    for (; draft != NULL && !entity->is_gone; draft = draft->outer) {
        if (draft->entities == NULL) {
            draft->entities = g_hash_table_new_full(NULL, NULL, NULL, before_free);
        }
        if (!g_hash_table_contains(draft->entities, entity)) {
            before_t *before = g_new(before_t, 1);
            before->record = is_new ? NULL : record_copy(&entity->record->base);
            before->was_changed = entity->is_changed;
            g_hash_table_insert(draft->entities, entity, before);
        }
    }
}

void draft_note_state(draft_t *draft)
{
    for (; draft != NULL; draft = draft->outer) {
        if (draft->state == NULL) {
            draft->state = record_copy(&draft->room->state->base);
        }
    }
}

void draft_keep(draft_t *draft)
{
    assert(draft->room->draft == draft);
    draft->room->draft = draft->outer;
    g_clear_pointer(&draft->entities, g_hash_table_unref);
    g_clear_pointer(&draft->state, record_free);
}

static void restore_entities(draft_t *draft)
{
    GHashTableIter iterator;
    void *entity = NULL;
    void *value = NULL;
    g_hash_table_iter_init(&iterator, draft->entities);
    while (g_hash_table_iter_next(&iterator, &entity, &value)) {
        before_t *before = value;
        room_restore_entity(draft->room, entity, g_steal_pointer(&before->record));
        ((entity_t *)entity)->is_changed = before->was_changed;
    }
    room_relink(draft->room);
}

static void restore_outbox(const draft_t *draft)
{
    step_t *step = draft->step;
    g_array_set_size(step->envelopes, draft->envelopes);
    g_array_set_size(step->letters, draft->letters);
    g_byte_array_set_size(step->rows, draft->rows);
    step->output_bytes = draft->output_bytes;
    step->is_durable = draft->was_durable;
    for (guint i = 0; i < draft->room->awake.length; i++) {
        entity_t *player = draft->room->audience->pdata[i];
        player->presence.serial = draft->serials[i];
    }
}

void draft_drop(draft_t *draft)
{
    room_t *room = draft->room;
    travel_forget_since(room, draft->knocks);
    if (draft->entities != NULL) {
        restore_entities(draft);
    }
    if (draft->state != NULL) {
        record_free(room->state);
        room->state = g_steal_pointer(&draft->state);
    }
    room->placed = draft->placed;
    if (room->moves != NULL) {
        g_array_set_size(room->moves, draft->moves);
    }
    if (room->cues != NULL) {
        g_array_set_size(room->cues, draft->cues);
    }
    room->is_state_changed = draft->was_state_changed;
    g_ptr_array_set_size(room->changed_ids, (gint)draft->changed_ids);
    restore_outbox(draft);
    draft_keep(draft);
}
