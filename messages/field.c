#include "messages/field.h"

#include <glib.h>
#include <string.h>

static const char duration_suffix[] = "_millis";

bool field_is_unsigned(const ProtobufCFieldDescriptor *field)
{
    return field->type == PROTOBUF_C_TYPE_UINT32 || field->type == PROTOBUF_C_TYPE_FIXED32 ||
           field->type == PROTOBUF_C_TYPE_UINT64 || field->type == PROTOBUF_C_TYPE_FIXED64;
}

bool field_is_duration(const ProtobufCFieldDescriptor *field)
{
    return field->type == PROTOBUF_C_TYPE_INT64 && g_str_has_suffix(field->name, duration_suffix);
}

const char *field_key(const ProtobufCFieldDescriptor *field, char buffer[FIELD_NAME_BYTES])
{
    if (!field_is_duration(field)) {
        return field->name;
    }
    size_t length = strlen(field->name) - strlen(duration_suffix);
    g_strlcpy(buffer, field->name, MIN(length + 1, FIELD_NAME_BYTES));
    return buffer;
}

const char *field_enum_name(const ProtobufCEnumValue *value, char buffer[FIELD_NAME_BYTES])
{
    g_strlcpy(buffer, value->name, FIELD_NAME_BYTES);
    for (char *letter = buffer; *letter != '\0'; letter++) {
        *letter = g_ascii_tolower(*letter);
    }
    return buffer;
}

size_t field_value_size(const ProtobufCFieldDescriptor *field)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_DOUBLE:
        return sizeof(uint64_t);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    default:
        return field->type == PROTOBUF_C_TYPE_STRING || field->type == PROTOBUF_C_TYPE_MESSAGE
                   ? sizeof(void *)
                   : sizeof(uint32_t);
    }
}

/* The member that counts the field: `n_X`, `has_X` or the case of its oneof. */
static void *quantifier(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    return (char *)message + field->quantifier_offset;
}

void *field_member(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    return (char *)message + field->offset;
}

size_t field_count(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        return *(size_t *)quantifier(message, field);
    }
    bool in_oneof = (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) != 0;
    if (in_oneof && *(uint32_t *)quantifier(message, field) != field->id) {
        return 0;
    }
    if (field->type == PROTOBUF_C_TYPE_STRING || field->type == PROTOBUF_C_TYPE_MESSAGE) {
        const void *pointer = *(void **)field_member(message, field);
        return pointer != NULL && pointer != field->default_value;
    }
    return in_oneof || field->quantifier_offset == 0 ||
           *(protobuf_c_boolean *)quantifier(message, field);
}

void *field_value(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                  size_t index)
{
    void *member = field_member(message, field);
    if (field->label != PROTOBUF_C_LABEL_REPEATED) {
        return member;
    }
    return *(char **)member + index * field_value_size(field);
}

void field_set_count(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field, size_t count)
{
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        *(size_t *)quantifier(message, field) = count;
    } else if ((field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) != 0) {
        *(uint32_t *)quantifier(message, field) = field->id;
    } else if (field->quantifier_offset != 0) {
        *(protobuf_c_boolean *)quantifier(message, field) = true;
    }
}
