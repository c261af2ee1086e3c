/* A loaded room's change from one world to the next, while people play in it.
 *
 * It is loaded afresh from its records, so nothing that it keeps can point into the old world, and
 * then takes over all that is never stored: who is awake, journeys, and when each timer is due. */
#pragma once

#include "actors/room/room.h"

/* Makes the room that succeeds `old` in the step's world, and brings it and its players up to date.
 * If that world has no such room, they leave for its start. The caller frees `old`. */
room_t *renewal_succeed(room_t *old, step_t *step);
