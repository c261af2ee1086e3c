/* What a room has only in memory, carried along when the room moves to another shard. */
#pragma once

#include "actors/room/room.h"

/* Also marks what is stored but never saved for its own sake. The caller owns the result. */
GBytes *live_pack(room_t *room, step_t *step);

/* Follows room_load. What does not fit the room's rows is left out. */
void live_unpack(room_t *room, const ProtobufCBinaryData *packed, int64_t now_ms);
