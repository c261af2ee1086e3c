#include "messages/mapping.h"

#include "messages/field.h"
#include "messages/mapping_scalar.h"

static json_t *value_to_json(const ProtobufCFieldDescriptor *field, const void *value)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        return mapping_to_json(*(ProtobufCMessage *const *)value);
    }
    return mapping_scalar_to_json(field, value);
}

json_t *mapping_to_json(const ProtobufCMessage *message)
{
    json_t *object = json_object();
    for (size_t i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        size_t count = field_count(message, field);
        json_t *json = NULL;
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            json = json_array();
            for (size_t j = 0; j < count; j++) {
                json_array_append_new(json, value_to_json(field, field_value(message, field, j)));
            }
        } else if (count > 0) {
            json = value_to_json(field, field_member(message, field));
        } else {
            continue;
        }
        char key[FIELD_NAME_BYTES];
        json_object_set_new_nocheck(object, field_key(field, key), json);
    }
    return object;
}
