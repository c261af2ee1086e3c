/* Experience and levels. */
#pragma once

#include "actors/room/entity.h"

/* Counts the kill, and shares a creature's worth among its killer, which may be NULL, and the
 * players who fight it. The step must be durable. */
void experience_award(room_t *room, const entity_t *victim, entity_t *killer, step_t *step);

/* The total at which a player of `level` gains the next. */
uint64_t experience_to_pass(const room_t *room, uint32_t level);
