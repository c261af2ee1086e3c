#include "messages/mapping_scalar.h"

#include "messages/duration.h"
#include "messages/errors.h"
#include "messages/field.h"
#include "messages/nearest.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool is_wide(const ProtobufCFieldDescriptor *field)
{
    return field_value_size(field) == sizeof(uint64_t);
}

static bool parse_integer(const ProtobufCFieldDescriptor *field, const char *text, void *value,
                          GError **error)
{
    guint64 max = (is_wide(field) ? UINT64_MAX : UINT32_MAX) >> (field_is_unsigned(field) ? 0 : 1);
    gint64 min = field_is_unsigned(field) ? 0 : -(gint64)max - 1;
    /* Some programs write every number with a point. */
    g_autofree char *digits =
        g_strndup(text, strlen(text) - (g_str_has_suffix(text, ".0") ? 2 : 0));
    guint64 bits = 0;
    bool parsed =
        field_is_unsigned(field)
            ? g_ascii_string_to_unsigned(digits, 10, 0, max, &bits, NULL)
            : g_ascii_string_to_signed(digits, 10, min, (gint64)max, (gint64 *)&bits, NULL);
    if (!parsed) {
        return FAIL(error, "'%.80s' is not a whole number from %" PRId64 " to %" PRIu64, text, min,
                    max);
    }
    if (is_wide(field)) {
        *(uint64_t *)value = bits;
    } else {
        *(uint32_t *)value = (uint32_t)bits;
    }
    return true;
}

static bool parse_real(const ProtobufCFieldDescriptor *field, const char *text, void *value,
                       GError **error)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(number) ||
        (!is_wide(field) && fabs(number) > FLT_MAX)) {
        return FAIL(error, "'%.80s' is not a number", text);
    }
    if (is_wide(field)) {
        *(double *)value = number;
    } else {
        *(float *)value = (float)number;
    }
    return true;
}

static bool parse_boolean(const char *text, protobuf_c_boolean *value, GError **error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return FAIL(error, "'%.80s' is not true or false", text);
}

static bool parse_enum(arena_t *arena, const ProtobufCEnumDescriptor *type, const char *text,
                       int *value, GError **error)
{
    for (size_t i = 0; i < type->n_values; i++) {
        if (g_ascii_strcasecmp(text, type->values[i].name) == 0) {
            *value = type->values[i].value;
            return true;
        }
    }
    nearest_t nearest = {.typed = text};
    char **names = arena_alloc(arena, (type->n_values + 1) * sizeof(*names));
    for (size_t i = 0; i < type->n_values; i++) {
        char buffer[FIELD_NAME_BYTES];
        names[i] = arena_strdup(arena, field_enum_name(&type->values[i], buffer));
        nearest_offer(&nearest, names[i]);
    }
    if (nearest.best != NULL) {
        return FAIL(error, "unknown value '%.80s'; did you mean '%s'?", text, nearest.best);
    }
    g_autofree char *all = g_strjoinv(", ", names);
    return FAIL(error, "unknown value '%.80s'; the values are %s", text, all);
}

static bool parse_bytes(arena_t *arena, const char *text, ProtobufCBinaryData *value,
                        GError **error)
{
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(text, &size);
    g_autofree char *again = g_base64_encode(bytes, size);
    if (strcmp(again, text) != 0) {
        return FAIL(error, "'%.80s' is not base64", text);
    }
    *value = (ProtobufCBinaryData){size, memcpy(arena_alloc_raw(arena, size), bytes, size)};
    return true;
}

bool mapping_scalar_parse(arena_t *arena, const ProtobufCFieldDescriptor *field, const char *text,
                          void *value, GError **error)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        *(char **)value = arena_strdup(arena, text);
        return true;
    case PROTOBUF_C_TYPE_BYTES:
        return parse_bytes(arena, text, value, error);
    case PROTOBUF_C_TYPE_BOOL:
        return parse_boolean(text, value, error);
    case PROTOBUF_C_TYPE_ENUM:
        return parse_enum(arena, field->descriptor, text, value, error);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return parse_real(field, text, value, error);
    default:
        return field_is_duration(field) ? duration_parse(text, value, error)
                                        : parse_integer(field, text, value, error);
    }
}

static json_t *string_to_json(const char *text)
{
    json_t *json = json_string(text != NULL ? text : "");
    if (json == NULL) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        json = json_string(valid);
    }
    return json;
}

static json_t *bytes_to_json(const ProtobufCBinaryData *bytes)
{
    g_autofree char *text = g_base64_encode(bytes->data, bytes->len);
    return json_string_nocheck(text);
}

static json_t *enum_to_json(const ProtobufCEnumDescriptor *type, int number)
{
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(type, number);
    char name[FIELD_NAME_BYTES];
    return known != NULL ? json_string_nocheck(field_enum_name(known, name)) : json_integer(number);
}

static json_t *integer_to_json(const ProtobufCFieldDescriptor *field, const void *value)
{
    if (!is_wide(field)) {
        return field_is_unsigned(field) ? json_integer(*(const uint32_t *)value)
                                        : json_integer(*(const int32_t *)value);
    }
    int64_t number = *(const int64_t *)value;
    if (field_is_duration(field)) {
        char text[DURATION_TEXT_BYTES];
        return json_string_nocheck(duration_format(number, text));
    }
    return field_is_unsigned(field) && number < 0 ? json_sprintf("%" PRIu64, (uint64_t)number)
                                                  : json_integer(number);
}

json_t *mapping_scalar_to_json(const ProtobufCFieldDescriptor *field, const void *value)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return string_to_json(*(char *const *)value);
    case PROTOBUF_C_TYPE_BYTES:
        return bytes_to_json(value);
    case PROTOBUF_C_TYPE_BOOL:
        return json_boolean(*(const protobuf_c_boolean *)value);
    case PROTOBUF_C_TYPE_ENUM:
        return enum_to_json(field->descriptor, *(const int *)value);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE: {
        double number = is_wide(field) ? *(const double *)value : *(const float *)value;
        return isfinite(number) ? json_real(number) : json_null();
    }
    default:
        return integer_to_json(field, value);
    }
}
