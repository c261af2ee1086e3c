/* Messages from and into JSON and YAML, driven by their descriptors.
 *
 * Keys are field names. Enums are their names in lower case, read in any case. Numbers are
 * numbers, and bytes are base64. An int64 field named `X_millis` is a duration: its key is `X`,
 * and it reads `500ms`, `30s`, `5m`, `1h` or `never`.
 *
 * In reading, null is the same as absent, any scalar serves as a string, digits in quotes serve
 * as a number, and a lone scalar serves as a list of one. */
#pragma once

#include "messages/arena.h"
#include "messages/duration.h"
#include "messages/node.h"
#include "messages/problems.h"

#include <jansson.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

/* A message in `arena` that holds only its defaults. */
void *mapping_new_message(arena_t *arena, const ProtobufCMessageDescriptor *descriptor);

/* Absent optional fields are left out; repeated fields are always there. It never fails: invalid
 * UTF-8 is replaced, an unknown enum value is its number, and a uint64 too large for jansson is a
 * string of digits. The caller owns it. */
json_t *mapping_to_json(const ProtobufCMessage *message);

/* The message as a YAML document for people to read and edit. The caller frees it. */
char *mapping_to_yaml(const ProtobufCMessage *message);

/* A message in `arena`, or NULL with the first problem. */
void *mapping_from_json(arena_t *arena, const ProtobufCMessageDescriptor *descriptor,
                        const json_t *json, GError **error);

/* Reads one document of `file` over what `message` already holds, adding every problem and the
 * origin of every value to `problems`. After a problem, required fields may be unset. */
void mapping_merge_node(arena_t *arena, ProtobufCMessage *message, const node_t *document,
                        const char *file, problems_t *problems);

/* Reads a YAML or JSON file over what `message` already holds. The error gives every problem,
 * one `file:line: message` a line. */
bool mapping_merge_file(arena_t *arena, ProtobufCMessage *message, const char *path,
                        GError **error);

/* Sets the scalar field at a dotted path such as "limits.connections". */
bool mapping_set(arena_t *arena, ProtobufCMessage *message, const char *path, const char *value,
                 GError **error);
