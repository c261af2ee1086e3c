/* One value of a field that is not a message, from text and into JSON. */
#pragma once

#include "messages/arena.h"

#include <jansson.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

bool mapping_scalar_parse(arena_t *arena, const ProtobufCFieldDescriptor *field, const char *text,
                          void *value, GError **error);

/* Never NULL. */
json_t *mapping_scalar_to_json(const ProtobufCFieldDescriptor *field, const void *value);
