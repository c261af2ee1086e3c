/* Resets: each window lays out the room's loot once. */
#pragma once

#include "actors/room/room.h"

/* When the next reset is due. It may be past: rooms with nobody in them do not reset. */
int64_t loot_reset_at_ms(const room_t *room);

void loot_reset_if_due(room_t *room, step_t *step);
