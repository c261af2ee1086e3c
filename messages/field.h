/* Reaches the fields of any message through its descriptor. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

enum {
    FIELD_NAME_BYTES = 64 /* Holds any key or enum name of the schemas. */
};

bool field_is_unsigned(const ProtobufCFieldDescriptor *field);
bool field_is_duration(const ProtobufCFieldDescriptor *field);

/* The field's key in JSON and YAML, which may be written into `buffer`. */
const char *field_key(const ProtobufCFieldDescriptor *field, char buffer[FIELD_NAME_BYTES]);

/* An enum value's name in JSON and YAML, written into `buffer`. */
const char *field_enum_name(const ProtobufCEnumValue *value, char buffer[FIELD_NAME_BYTES]);

/* The bytes that one value takes in a message or a list. */
size_t field_value_size(const ProtobufCFieldDescriptor *field);

/* How many values it has: 0 or 1, unless it is repeated. */
size_t field_count(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field);

/* The address of the struct member: for a repeated field, of the pointer to its values. */
void *field_member(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field);

/* The address of one value. */
void *field_value(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                  size_t index);

/* Records that the member now holds `count` values, at least one unless it is repeated. */
void field_set_count(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                     size_t count);
