/* Scripts' timers. Each is stored with its owner: a thing, or with NULL the room.
 *
 * A timer is taken off, or moved on, in the commit that has its hook's changes. That stands even if
 * the hook fails. */
#pragma once

#include "actors/room/entity.h"

enum {
    TIMERS_MAX = 64, /* Of one owner. */
    TIMER_DELAY_MIN_MS = 100,
};

const Warren__ScriptTimer *timers_find(const room_t *room, const entity_t *owner, const char *name);

/* Replaces any of the same name. False if the owner has too many. */
bool timers_set(room_t *room, entity_t *owner, Warren__ScriptTimer timer, int64_t delay_ms,
                step_t *step);

/* False if there was none. */
bool timers_cancel(room_t *room, entity_t *owner, const char *name, step_t *step);

/* Has the next wake look again at the timers that wait for this player, or for any. */
void timers_on_entry(room_t *room, entity_t *player, step_t *step);

void timers_wake(room_t *room, step_t *step);
int64_t timers_alarm_ms(const room_t *room);
