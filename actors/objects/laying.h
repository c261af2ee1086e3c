/* The objects that a room starts with. Each is made once, and then lives on as any item does. */
#pragma once

#include "actors/room/family.h"

extern const family_t laying_family;

/* Makes those that have not been made. The room must be in the world. */
void laying_complete(room_t *room, step_t *step);
