/* When a room's rollers move. Their beats are fixed in time, so a restart or a room move neither
 * adds a cycle nor shifts one. */
#pragma once

#include "actors/room/room.h"

/* The time between cycles, or 0 if the rollers are off. */
int64_t roller_pace_period_ms(const room_t *room);

/* The first beat since the room last planned. It is one of the room's ticks, or STEP_NEVER. */
int64_t roller_pace_next_beat_ms(const room_t *room);
