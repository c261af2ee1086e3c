/* Messages from and into JSON and YAML, driven by their descriptors.
 *
 * Keys are field names. Enums are their names in lower case, read in any case. Numbers are
 * numbers, and bytes are base64. An int64 field named `X_millis` is a duration: its key is `X`,
 * and it reads `500ms`, `30s`, `5m`, `1h` or `never`. */
#pragma once

#include "messages/arena.h"

#include <jansson.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

/* Long enough never to pass, and short enough to add to any time. */
#define DURATION_NEVER_MS (INT64_MAX / 4)

bool duration_parse(const char *text, int64_t *ms, GError **error);

/* Absent optional fields are left out; repeated fields are always there. The caller owns it. */
json_t *mapping_to_json(const ProtobufCMessage *message);

/* A message in `arena`, or NULL with the first problem. */
void *mapping_from_json(arena_t *arena, const ProtobufCMessageDescriptor *descriptor,
                        const json_t *json, GError **error);

/* Reads a YAML or JSON file over what `message` already holds. The error gives every problem,
 * one `file:line: message` a line. */
bool mapping_merge_file(arena_t *arena, ProtobufCMessage *message, const char *path,
                        GError **error);

/* Sets the scalar field at a dotted path such as "limits.connections". */
bool mapping_set(arena_t *arena, ProtobufCMessage *message, const char *path, const char *value,
                 GError **error);
