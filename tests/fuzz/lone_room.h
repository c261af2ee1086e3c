/* The isle's hall with no cluster around it, where Ada and Bob type lines in turn. After each, the
 * typist must have an answer, all output must be harmless, and the room's books must balance. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void lone_room_play(const uint8_t *typed, size_t size);
