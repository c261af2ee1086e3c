/* What a room does for the admin desk. */
#pragma once

#include "actors/room/room.h"

/* NOT_FOUND in the reply means that the entity is not in this room now. */
void operator_serve(room_t *room, const char *desk, const Warren__AdminRequest *request,
                    step_t *step);
