/* A routed creature runs one room, hides there for a while and goes back. Its chase has no quarry,
 * and ends when the hiding does. */
#pragma once

#include "actors/room/entity.h"

/* Whether it is routed, and has got clear of its foes. */
bool flight_is_wanted(const room_t *room, const entity_t *creature);

void flight_begin(room_t *room, entity_t *creature, const step_t *step);
void flight_think(room_t *room, entity_t *creature, step_t *step);
