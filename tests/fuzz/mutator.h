/* Changes a protobuf message at random, and keeps it well-formed. Random bytes would seldom get
 * past required fields, or name a room that exists. */
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

/* Bytes that are not such a message give a new one. The caller owns the result. */
GByteArray *mutate_packed(const ProtobufCMessageDescriptor *schema, const uint8_t *bytes,
                          size_t size, GRand *random);
