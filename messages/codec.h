/* Packing and bounded unpacking of protobuf messages. */
#pragma once

#include "messages/arena.h"

#include <protobuf-c/protobuf-c.h>

/* Unpacks into `arena`. NULL if the bytes are malformed, nest deeper than NESTING_DEPTH_MAX, or
 * would take far more memory than any honest message of their size. Strings may hold invalid UTF-8,
 * and enums any number. */
void *codec_unpack(arena_t *arena, const ProtobufCMessageDescriptor *descriptor,
                   const uint8_t *bytes, size_t size);

/* Appends the packed message to `out`. */
void codec_pack(GByteArray *out, const ProtobufCMessage *message);

/* The packed message, in `arena`. */
ProtobufCBinaryData codec_pack_in(arena_t *arena, const ProtobufCMessage *message);

/* A deep copy in `arena`. */
void *codec_copy(arena_t *arena, const ProtobufCMessage *message);
