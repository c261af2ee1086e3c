/* Status effects, turn by turn. fight_afflict begins one. */
#pragma once

#include "actors/room/entity.h"

/* Gives each status that is due one turn, which may kill the being. Missed turns are not made up.
 */
void statuses_take_turns(room_t *room, entity_t *being, step_t *step);
int64_t statuses_due_at_ms(const entity_t *being);

/* Lets a whole turn pass before the next. */
void statuses_resume(room_t *room, entity_t *being, const step_t *step);

void statuses_clear(room_t *room, entity_t *being);
