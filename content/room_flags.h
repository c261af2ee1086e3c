/* The flags that a world's files give a room. */
#pragma once

#include "messages/content.pb-c.h"

#include <stdbool.h>

static inline bool room_def_has_flag(const Warren__RoomDef *room, Warren__RoomDef__Flag flag)
{
    for (size_t i = 0; i < room->n_flags; i++) {
        if (room->flags[i] == flag) {
            return true;
        }
    }
    return false;
}
