/* The destination's half of a handoff. See travel.h. */
#pragma once

#include "actors/room/entity.h"

void arrival_on_knock(room_t *room, const char *from, const Warren__Knock *knock, step_t *step);
void arrival_refuse_knock(const char *from, const Warren__Knock *knock, step_t *step);

void arrival_post(const char *to, Warren__Arrival *arrival, step_t *step);

/* False, with nothing changed, if the arrival makes no sense. */
bool arrival_open(room_t *room, const char *from, const Warren__Arrival *arrival, step_t *step);
