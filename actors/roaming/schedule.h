/* NPCs that are in the room of the present block of their schedule.
 *
 * An NPC is one entity that goes by durable mail, so it is never in two places. A room that has it
 * out of hours posts it on without a knock, and so is rid of it before it shows a player anything.
 * A room that lacks it holds a roll call. Rooms with no player do neither unless they are asked. */
#pragma once

#include "actors/room/family.h"

/* Sends on those that are due elsewhere, and summons those that are due here. */
void schedule_resolve(room_t *room, step_t *step);

/* The second half of that alone. */
void schedule_summon(room_t *room, step_t *step);

/* These two take any creature. */
void schedule_on_arrival(room_t *room, entity_t *creature, const passage_t *passage, step_t *step);
void schedule_think(room_t *room, entity_t *creature, step_t *step);

void schedule_on_summons(room_t *room, const char *caller, const spawn_site_t *site, step_t *step);

/* An occupied room that some schedule names resolves at each tick of the clock, which catches the
 * end of a block and an operator's change of the time alike. */
void schedule_wake(room_t *room, step_t *step);
int64_t schedule_deadline_ms(const room_t *room);
