/* The destination's half of a handoff. See travel.h. */
#pragma once

#include "actors/room/entity.h"

void arrival_on_knock(room_t *room, const char *from, const Warren__Knock *knock, step_t *step);
void arrival_refuse_knock(const char *from, const Warren__Knock *knock, step_t *step);

/* Answers the knocks that a family has delayed. They do not move with the room, as they are
 * repeated anyway. */
void arrival_release(room_t *room, step_t *step);

/* Forgets those knocks, before the room is freed. */
void arrival_clear(room_t *room);

void arrival_post(const char *to, Warren__Arrival *arrival, step_t *step);

/* False, with nothing changed, if the arrival makes no sense. */
bool arrival_open(room_t *room, const char *from, const Warren__Arrival *arrival, step_t *step);
