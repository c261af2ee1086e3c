#include "actors/objects/tasks.h"

#include "actors/objects/behavior.h"

static size_t find_task(const entity_t *object, uint32_t purpose)
{
    const Warren__ObjectState *state = object_state(object);
    size_t index = 0;
    while (index < state->n_tasks && state->tasks[index]->purpose != purpose) {
        index++;
    }
    return index;
}

const Warren__Task *tasks_find(const entity_t *object, uint32_t purpose)
{
    size_t index = find_task(object, purpose);
    return index < object_state(object)->n_tasks ? object_state(object)->tasks[index] : NULL;
}

void tasks_cancel(room_t *room, entity_t *object, uint32_t purpose)
{
    if (tasks_find(object, purpose) != NULL) {
        Warren__ObjectState *state = object_edit(room, object);
        RECORD_REMOVE(state, tasks, find_task(object, purpose));
    }
}

void tasks_set(room_t *room, entity_t *object, uint32_t purpose, int64_t at_ms, const char *who)
{
    Warren__Task task = WARREN__TASK__INIT;
    task.purpose = purpose;
    task.at_ms = at_ms;
    task.who = (char *)who;
    bool replaces = tasks_find(object, purpose) != NULL;
    Warren__ObjectState *state = object_edit(room, object);
    RECORD_APPEND(state, tasks, &task);
    if (replaces) {
        tasks_cancel(room, object, purpose);
    }
    room->first_task_at_ms = MIN(room->first_task_at_ms, at_ms);
}

static void run_task(room_t *room, entity_t *object, uint32_t purpose, step_t *step)
{
    Warren__Task *task = record_copy(&tasks_find(object, purpose)->base);
    tasks_cancel(room, object, purpose);
    if (behavior_of(object)->on_task != NULL) {
        behavior_of(object)->on_task(room, object, task, step);
    }
    record_free(task);
}

/* A task that another sets for now waits for the next tick. */
static void run_tasks_of(room_t *room, entity_t *object, step_t *step)
{
    size_t count = object_state(object)->n_tasks;
    uint32_t *purposes = arena_alloc_raw(step->scratch, count * sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        purposes[i] = object_state(object)->tasks[i]->purpose;
    }
    for (size_t i = 0; i < count && object_is_placed(object); i++) {
        const Warren__Task *task = tasks_find(object, purposes[i]);
        if (task != NULL && task->at_ms <= step->now_ms) {
            run_task(room, object, purposes[i], step);
        } else if (task != NULL) {
            room->first_task_at_ms = MIN(room->first_task_at_ms, task->at_ms);
        }
    }
}

void tasks_run_due(room_t *room, step_t *step)
{
    if (step->now_ms < room->first_task_at_ms) {
        return;
    }
    room->first_task_at_ms = STEP_NEVER;
    entity_list_t things = entity_list(&room->floor, step);
    for (size_t i = 0; i < things.count; i++) {
        if (object_state(things.entities[i])->n_tasks > 0) {
            run_tasks_of(room, things.entities[i], step);
        }
    }
}
