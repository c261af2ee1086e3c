/* Rooms that players have built.
 *
 * The world actor lists a new room and posts it a charter, in one commit. From that charter and
 * the template that it names, the room makes its definition, at each load. Until the charter comes,
 * and once the template has left the world, it has none, like any room that has been removed. */
#pragma once

#include "actors/room/family.h"

extern const family_t estates_family;

/* Brings `def` and `ground` into line with the room's stored estate, if it has one. */
void estate_define(room_t *room);

/* `def` may be NULL. */
void estate_free_def(Warren__RoomDef *def);
