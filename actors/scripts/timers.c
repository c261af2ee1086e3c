#include "actors/scripts/timers.h"

#include "actors/scripts/call.h"

#include <string.h>

enum {
    IDLE_PERIOD_MIN_MS = 60000, /* Nothing keeps an empty room busier than this for long. */
    UNATTENDED_MAX = 100,
    FIRINGS_PER_WAKE_MAX = 256,
};

typedef struct {
    Warren__ScriptTimer ***timers;
    size_t *count;
} timer_list_t;

typedef struct {
    entity_t *owner;
    const char *name;
    int64_t due_at_ms;
} due_t;

static timer_list_t list_of(const room_t *room, const entity_t *owner)
{
    if (owner == NULL) {
        return (timer_list_t){&room->state->timers, &room->state->n_timers};
    }
    Warren__EntityState *state = owner->record->state;
    return (timer_list_t){&state->timers, &state->n_timers};
}

static timer_list_t edit_list(room_t *room, entity_t *owner, step_t *step)
{
    if (owner == NULL) {
        room_edit(room);
    } else {
        entity_edit(room, owner);
    }
    step->is_durable = true;
    return list_of(room, owner);
}

static size_t index_of(timer_list_t list, const char *name)
{
    size_t index = 0;
    while (index < *list.count && strcmp((*list.timers)[index]->name, name) != 0) {
        index++;
    }
    return index;
}

const Warren__ScriptTimer *timers_find(const room_t *room, const entity_t *owner, const char *name)
{
    timer_list_t list = list_of(room, owner);
    size_t index = index_of(list, name);
    return index < *list.count ? (*list.timers)[index] : NULL;
}

bool timers_cancel(room_t *room, entity_t *owner, const char *name, step_t *step)
{
    if (timers_find(room, owner, name) == NULL) {
        return false;
    }
    timer_list_t list = edit_list(room, owner, step);
    record_remove(*list.timers, list.count, index_of(list, name));
    return true;
}

bool timers_set(room_t *room, entity_t *owner, Warren__ScriptTimer timer, int64_t delay_ms,
                step_t *step)
{
    timers_cancel(room, owner, timer.name, step);
    if (*list_of(room, owner).count >= TIMERS_MAX) {
        return false;
    }
    timer.due_at_ms = step->now_ms + delay_ms;
    timer_list_t list = edit_list(room, owner, step);
    record_append(list.timers, list.count, &timer.base);
    room->first_timer_at_ms = MIN(room->first_timer_at_ms, timer.due_at_ms);
    return true;
}

/* When it fires, as things stand. A sleeper's things wait, and so does haste in an empty room. */
static int64_t fires_at_ms(const room_t *room, const entity_t *owner,
                           const Warren__ScriptTimer *timer)
{
    const entity_t *bearer = owner != NULL ? entity_bearer(owner) : NULL;
    if (bearer != NULL && !entity_is_present(bearer)) {
        return STEP_NEVER;
    }
    if (room_is_occupied(room)) {
        return timer->due_at_ms;
    }
    if (timer->has_every_ms && timer->every_ms < IDLE_PERIOD_MIN_MS) {
        return STEP_NEVER;
    }
    bool is_slowed = !timer->has_every_ms && timer->unattended > UNATTENDED_MAX;
    return step_time_after(timer->due_at_ms, is_slowed ? IDLE_PERIOD_MIN_MS : 0);
}

static void survey_owner(room_t *room, entity_t *owner, GArray *due, const step_t *step)
{
    timer_list_t list = list_of(room, owner);
    for (size_t i = 0; i < *list.count; i++) {
        const Warren__ScriptTimer *timer = (*list.timers)[i];
        int64_t at_ms = fires_at_ms(room, owner, timer);
        if (at_ms > step->now_ms) {
            room->first_timer_at_ms = MIN(room->first_timer_at_ms, at_ms);
        } else {
            due_t entry = {owner, arena_strdup(step->scratch, timer->name), timer->due_at_ms};
            g_array_append_val(due, entry);
        }
    }
}

/* The order owes nothing to the hash table's. */
static int compare_due(const void *left, const void *right)
{
    const due_t *first = left;
    const due_t *second = right;
    if (first->due_at_ms != second->due_at_ms) {
        return first->due_at_ms < second->due_at_ms ? -1 : 1;
    }
    int order = g_strcmp0(first->owner != NULL ? first->owner->record->id : NULL,
                          second->owner != NULL ? second->owner->record->id : NULL);
    return order != 0 ? order : strcmp(first->name, second->name);
}

/* Lists those that are due, and leaves `first_timer_at_ms` at the first of the rest. */
static GArray *survey(room_t *room, const step_t *step)
{
    GArray *due = g_array_new(false, false, sizeof(due_t));
    room->first_timer_at_ms = STEP_NEVER;
    survey_owner(room, NULL, due, step);
    if (room->entities != NULL) {
        GHashTableIter iterator;
        void *entity = NULL;
        g_hash_table_iter_init(&iterator, room->entities);
        while (g_hash_table_iter_next(&iterator, NULL, &entity)) {
            survey_owner(room, entity, due, step);
        }
    }
    g_array_sort(due, compare_due);
    return due;
}

static void fire(room_t *room, const due_t *due, step_t *step)
{
    const Warren__ScriptTimer *found = timers_find(room, due->owner, due->name);
    /* An earlier hook may have ended the owner, or cancelled the timer, or set it anew. */
    if ((due->owner != NULL && due->owner->is_gone) || found == NULL ||
        found->due_at_ms > step->now_ms) {
        return;
    }
    Warren__ScriptTimer timer = *found;
    timer.name = (char *)due->name;
    cue_t cue = {.hook = HOOK_TIMER, .self = due->owner, .text = due->name};
    cue.lineage = FRESH_LINEAGE;
    cue.lineage.unattended = timer.unattended;
    cue.can_wait = timer.has_every_ms;
    bool is_heard = script_has_hook(call_script_of(room, due->owner), HOOK_TIMER);
    timers_cancel(room, due->owner, due->name, step);
    if (is_heard && timer.has_every_ms) {
        int64_t every_ms = CLAMP(timer.every_ms, TIMER_DELAY_MIN_MS, INT64_MAX / 2);
        int64_t late_ms = step->now_ms - MAX(timer.due_at_ms, 0);
        cue.missed = late_ms / every_ms;
        timers_set(room, due->owner, timer, every_ms - late_ms % every_ms, step);
    }
    if (is_heard) {
        call_run(room, &cue, step);
    }
}

void timers_wake(room_t *room, step_t *step)
{
    if (step->now_ms < room->first_timer_at_ms) {
        return;
    }
    g_autoptr(GArray) due = survey(room, step);
    call_round_t round = call_round_begin(step);
    guint fired = 0;
    while (fired < MIN(due->len, FIRINGS_PER_WAKE_MAX) && !call_round_is_spent(round, room, step)) {
        fire(room, &g_array_index(due, due_t, fired++), step);
    }
    if (fired < due->len) {
        room->first_timer_at_ms = step->now_ms + 1;
    }
}

void timers_on_entry(room_t *room, entity_t *player, step_t *step)
{
    bool is_first = room->awake.length + room->lingering.length == 1;
    if (is_first && (room->has_scripted_things || room->state->n_timers > 0)) {
        room->first_timer_at_ms = MIN(room->first_timer_at_ms, step->now_ms);
    } else if (room->has_scripted_things) {
        entity_list_t carried = entity_tree(player, step);
        for (size_t i = 0; i < carried.count; i++) {
            room_note_timers(room, carried.entities[i]);
        }
    }
}

int64_t timers_alarm_ms(const room_t *room)
{
    return room->first_timer_at_ms;
}
