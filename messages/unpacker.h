/* Unpacks, in one pass, messages that are as a packer of the same schema writes them. Everything
 * else it declines, and codec.c leaves the verdict to protobuf-c: unknown fields, required ones out
 * of order, messages that must be merged, numbers with padding, very deep nesting, and all that is
 * malformed. */
#pragma once

#include "messages/arena.h"

#include <protobuf-c/protobuf-c.h>

/* NULL if it declines, or would take more of the arena than `size` and `budget` together. */
void *unpacker_read(arena_t *arena, size_t budget, const ProtobufCMessageDescriptor *descriptor,
                    const uint8_t *bytes, size_t size);
