/* Describes what messages/mapping.h reads, for editors and other validators. */
#pragma once

#include <jansson.h>
#include <protobuf-c/protobuf-c.h>

/* A JSON Schema (draft 7) for documents of this type. The caller owns it. */
json_t *schema_to_json(const ProtobufCMessageDescriptor *descriptor, const char *title);
