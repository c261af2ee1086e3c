/* Choosing an exit for a creature that has no particular place to go. */
#pragma once

#include "actors/room/entity.h"

typedef bool (*room_test_t)(const Warren__RoomDef *room, const void *context);

/* Whether a template has the flag. Flags that are set at run time show only when one knocks. */
bool exits_is_flagged(const Warren__RoomDef *room, Warren__RoomDef__Flag flag);

/* Any exit that is open to the creature, and leads to another room that suits; or NULL. */
const Warren__ExitDef *exits_pick(const room_t *room, const entity_t *creature, room_test_t suits,
                                  const void *context, step_t *step);
