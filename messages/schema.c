#include "messages/schema.h"

#include "messages/field.h"
#include "messages/mapping_scalar.h"

#include <glib.h>
#include <stdint.h>

#define DIGITS_PATTERN "[0-9]+(\\.0)?$"
#define REAL_PATTERN "^[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?$"
#define BASE64_PATTERN "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"
#define DURATION_PATTERN \
    "^([nN][eE][vV][eE][rR]|(([0-9]+\\.?[0-9]*|\\.[0-9]+) *([mM][sS]|[sSmMhHdD]) *)+)$"

static void define(json_t *definitions, const ProtobufCMessageDescriptor *descriptor);

/* Matches any of the words in any letter case. JSON Schema's patterns have no flag for that. */
static json_t *caseless_schema(const json_t *words)
{
    g_autoptr(GString) pattern = g_string_new("^(");
    for (size_t i = 0; i < json_array_size(words); i++) {
        g_string_append(pattern, i > 0 ? "|" : "");
        for (const char *at = json_string_value(json_array_get(words, i)); *at != '\0'; at++) {
            g_string_append_printf(pattern, "[%c%c]", *at, g_ascii_toupper(*at));
        }
    }
    g_string_append(pattern, ")$");
    return json_pack("{s[ss] ss}", "type", "string", "null", "pattern", pattern->str);
}

/* Editors offer the names in the first choice. */
static json_t *enum_schema(const ProtobufCEnumDescriptor *type)
{
    json_t *names = json_array();
    for (size_t i = 0; i < type->n_values; i++) {
        char buffer[FIELD_NAME_BYTES];
        json_array_append_new(names, json_string(field_enum_name(&type->values[i], buffer)));
    }
    return json_pack("{s[{so} o]}", "anyOf", "enum", names, caseless_schema(names));
}

static json_t *boolean_schema(void)
{
    json_t *words = json_pack("[ssssss]", "true", "false", "yes", "no", "on", "off");
    json_t *schema = json_pack("{s[{ss} o]}", "anyOf", "type", "boolean", caseless_schema(words));
    json_decref(words);
    return schema;
}

/* The pattern is for a number in quotes. */
static json_t *number_schema(const char *type, const char *pattern)
{
    return json_pack("{s[sss] ss}", "type", type, "string", "null", "pattern", pattern);
}

/* Bounds of 64 bits are left out, since most validators would round them. */
static json_t *integer_schema(const ProtobufCFieldDescriptor *field)
{
    bool is_unsigned = field_is_unsigned(field);
    json_t *schema =
        number_schema("integer", is_unsigned ? "^" DIGITS_PATTERN : "^[-+]?" DIGITS_PATTERN);
    if (field_value_size(field) == sizeof(uint32_t)) {
        json_object_set_new(schema, "minimum", json_integer(is_unsigned ? 0 : INT32_MIN));
        json_object_set_new(schema, "maximum", json_integer(is_unsigned ? UINT32_MAX : INT32_MAX));
    } else if (is_unsigned) {
        json_object_set_new(schema, "minimum", json_integer(0));
    }
    return schema;
}

static json_t *duration_schema(void)
{
    return json_pack("{s[ss] ss ss s[ssss]}", "type", "string", "null", "pattern", DURATION_PATTERN,
                     "description", "A duration, such as 500ms, 30s, 1h30m or never.", "examples",
                     "30s", "5m", "1h", "never");
}

static json_t *reference_to(json_t *definitions, const ProtobufCMessageDescriptor *descriptor)
{
    define(definitions, descriptor);
    return json_pack("{so}", "$ref", json_sprintf("#/definitions/%s", descriptor->name));
}

/* For one value, or null. */
static json_t *value_schema(json_t *definitions, const ProtobufCFieldDescriptor *field)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return reference_to(definitions, field->descriptor);
    case PROTOBUF_C_TYPE_STRING:
        return json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null");
    case PROTOBUF_C_TYPE_BYTES:
        return json_pack("{s[ss] ss}", "type", "string", "null", "pattern", BASE64_PATTERN);
    case PROTOBUF_C_TYPE_BOOL:
        return boolean_schema();
    case PROTOBUF_C_TYPE_ENUM:
        return enum_schema(field->descriptor);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return number_schema("number", REAL_PATTERN);
    default:
        return field_is_duration(field) ? duration_schema() : integer_schema(field);
    }
}

static json_t *field_schema(json_t *definitions, const ProtobufCFieldDescriptor *field)
{
    json_t *value = value_schema(definitions, field);
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        json_t *list = json_pack("{s[ss] so}", "type", "array", "null", "items", value);
        return field->type == PROTOBUF_C_TYPE_MESSAGE ? list
                                                      : json_pack("{s[oO]}", "anyOf", list, value);
    }
    if (field->label == PROTOBUF_C_LABEL_REQUIRED) {
        return json_pack("{s[o] s{ss}}", "allOf", value, "not", "type", "null");
    }
    if (field->default_value != NULL) {
        const void *fallback = field->type == PROTOBUF_C_TYPE_STRING
                                   ? (const void *)&field->default_value
                                   : field->default_value;
        json_object_set_new(value, "default", mapping_scalar_to_json(field, fallback));
    }
    return value;
}

/* What must hold when the key of a oneof's member is there: it is null, or the later members are.
 * NULL if there are none. */
static json_t *rivalry_schema(const ProtobufCMessageDescriptor *descriptor, size_t index)
{
    const ProtobufCFieldDescriptor *field = &descriptor->fields[index];
    if ((field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) == 0) {
        return NULL;
    }
    char buffer[FIELD_NAME_BYTES];
    g_autoptr(GString) rivals = g_string_new(NULL);
    for (size_t i = index + 1; i < descriptor->n_fields; i++) {
        if (descriptor->fields[i].quantifier_offset == field->quantifier_offset) {
            g_string_append_printf(rivals, "%s%s", rivals->len > 0 ? "|" : "",
                                   field_key(&descriptor->fields[i], buffer));
        }
    }
    if (rivals->len == 0) {
        return NULL;
    }
    g_autofree char *pattern = g_strdup_printf("^(%s)$", rivals->str);
    const char *key = field_key(field, buffer);
    json_t *absent = json_pack("{ss so}", "type", "null", "errorMessage",
                               json_sprintf("This and '%s' cannot both be given.", key));
    return json_pack("{s{s{s{ss}}} s{s{so}}}", "if", "properties", key, "type", "null", "else",
                     "patternProperties", pattern, absent);
}

static void describe_record(json_t *schema, json_t *definitions,
                            const ProtobufCMessageDescriptor *descriptor)
{
    json_t *properties = json_object();
    json_t *required = json_array();
    json_t *dependencies = json_object();
    for (size_t i = 0; i < descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &descriptor->fields[i];
        char buffer[FIELD_NAME_BYTES];
        const char *key = field_key(field, buffer);
        json_object_set_new(properties, key, field_schema(definitions, field));
        if (field->label == PROTOBUF_C_LABEL_REQUIRED) {
            json_array_append_new(required, json_string(key));
        }
        json_t *rivalry = rivalry_schema(descriptor, i);
        if (rivalry != NULL) {
            json_object_set_new(dependencies, key, rivalry);
        }
    }
    json_object_update_new(schema,
                           json_pack("{s[ss] so so so sb}", "type", "object", "null", "properties",
                                     properties, "required", required, "dependencies", dependencies,
                                     "additionalProperties", false));
}

/* A definition is listed before it is filled, since a message may hold its own kind. */
static void define(json_t *definitions, const ProtobufCMessageDescriptor *descriptor)
{
    if (json_object_get(definitions, descriptor->name) == NULL) {
        json_t *schema = json_object();
        json_object_set_new(definitions, descriptor->name, schema);
        describe_record(schema, definitions, descriptor);
    }
}

json_t *schema_to_json(const ProtobufCMessageDescriptor *descriptor, const char *title)
{
    json_t *schema =
        json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    json_t *definitions = json_object();
    describe_record(schema, definitions, descriptor);
    json_object_set_new(schema, "definitions", definitions);
    return schema;
}
