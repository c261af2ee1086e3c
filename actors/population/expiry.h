/* Ends what was left lying too long, and encounters' creatures that nobody fights. */
#pragma once

#include "actors/room/room.h"

/* It costs nothing while nothing is due. */
void expiry_sweep(room_t *room, step_t *step);
