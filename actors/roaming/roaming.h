/* Creatures that change rooms: pursuit, flight, wandering and schedules. docs/roaming.md is the
 * manual.
 *
 * A creature with a chase does nothing else. Otherwise it keeps its schedule or wanders, if it has
 * either. In all three, `move_at_ms` is when it next thinks of moving. */
#pragma once

#include "actors/room/family.h"

extern const family_t roaming_family;

/* Keeps a creature from wandering off, or leaving by its schedule, for a few seconds. */
void roaming_detain(room_t *room, entity_t *creature, const step_t *step);
