/* A creature's trip away from its leash room, in pursuit or in flight, and its way back.
 *
 * The chase is part of the creature's record, so it travels and is stored with it. Before each
 * attempt to move, the time of the next is set: a lost knock, a crash or a refusal only delays it.
 */
#pragma once

#include "actors/room/family.h"

enum {
    CHASE_RETRY_MS = 4000 /* Longer than a knock can go unanswered. */
};

/* NULL if it has none. */
const Warren__Chase *chase_of(const entity_t *creature);

/* With this room as the leash room. */
void chase_begin(room_t *room, entity_t *creature, int64_t ends_at_ms);
void chase_end(room_t *room, entity_t *creature);

void chase_think_at(room_t *room, entity_t *creature, int64_t at_ms);

/* Has it think again after the delay that comes before each exit. */
void chase_pause(room_t *room, entity_t *creature, const step_t *step);

/* These two keep the path. Coming to a room that is on it cuts the loop out. */
void chase_on_departure(room_t *room, entity_t *creature, const passage_t *passage);
void chase_on_arrival(room_t *room, entity_t *creature, const step_t *step);

/* Takes one step towards the leash room, or ends the chase if this is it. */
void chase_head_back(room_t *room, entity_t *creature, step_t *step);
