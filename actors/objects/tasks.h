/* An object's timers. They are stored with it, so they outlast a restart and a room move. Each runs
 * on the first tick from its time; one that falls due while the object is carried, or while its
 * room is not loaded, waits for that to end. */
#pragma once

#include "actors/room/entity.h"

/* Replaces the object's task that has the same purpose. `who` is an id, or NULL. It is saved
 * lazily, unless the step is durable. */
void tasks_set(room_t *room, entity_t *object, uint32_t purpose, int64_t at_ms, const char *who);
void tasks_cancel(room_t *room, entity_t *object, uint32_t purpose);

/* NULL if it has none. */
const Warren__Task *tasks_find(const entity_t *object, uint32_t purpose);

void tasks_run_due(room_t *room, step_t *step);
