/* Which scripts hear of what happens in a room. */
#pragma once

#include "actors/room/entity.h"

/* Those that have a script, in this order: the room, as NULL; what is on the floor; the creatures;
 * and all that `subject`, which may be NULL, carries. */
entity_list_t listeners_around(const room_t *room, const entity_t *subject, step_t *step);
