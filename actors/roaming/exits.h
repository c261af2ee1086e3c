/* Choosing an exit for a creature that has no particular place to go. */
#pragma once

#include "actors/room/entity.h"

typedef bool (*room_test_t)(const Warren__RoomDef *room, const void *context);

/* Any exit that is open to the creature, and leads to another room that suits; or NULL. */
const Warren__ExitDef *exits_pick(const room_t *room, const entity_t *creature, room_test_t suits,
                                  const void *context, step_t *step);
