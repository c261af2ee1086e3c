#include "content/texts.h"

#include "content/world.h"
#include "messages/field.h"

#include <string.h>

typedef struct {
    const char *field;
    size_t bytes_max;
    bool is_line;
    bool is_id;
} text_rule_t;

/* The last row is for all other fields, of which references must match an id anyway. */
static const text_rule_t rules[] = {
    {"id", CONTENT_ID_BYTES_MAX, true, true},
    {"zone", CONTENT_ID_BYTES_MAX, true, true},
    {"currency", CONTENT_ID_BYTES_MAX, true, true},
    {"tags", CONTENT_ID_BYTES_MAX, true, true},
    {"buys", CONTENT_ID_BYTES_MAX, true, true},
    {"damage_type", CONTENT_ID_BYTES_MAX, true, true},
    {"variable", CONTENT_ID_BYTES_MAX, true, true},
    {"quest", CONTENT_ID_BYTES_MAX, true, true},
    {"status", CONTENT_ID_BYTES_MAX, true, true},
    {"key", CONTENT_ID_BYTES_MAX, true, true},
    {"signal", CONTENT_ID_BYTES_MAX, true, true},
    {"banned_words", CONTENT_ID_BYTES_MAX, true, true},
    {"value", CONTENT_LINE_BYTES_MAX, true, false},
    {"equals", CONTENT_LINE_BYTES_MAX, true, false},
    {"not_equals", CONTENT_LINE_BYTES_MAX, true, false},
    {"name", CONTENT_LINE_BYTES_MAX, true, false},
    {"environment", CONTENT_ID_BYTES_MAX, true, false},
    {"keywords", CONTENT_LINE_BYTES_MAX, true, false},
    {NULL, CONTENT_TEXT_BYTES_MAX, false, false},
};

static const text_rule_t *rule_for(const ProtobufCFieldDescriptor *field)
{
    const text_rule_t *rule = rules;
    while (rule->field != NULL && strcmp(rule->field, field->name) != 0) {
        rule++;
    }
    return rule;
}

/* 0 if there is none. */
static gunichar find_control(const char *text, bool is_line)
{
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_iscntrl(character) && (is_line || (*text != '\n' && *text != '\t'))) {
            return character;
        }
    }
    return 0;
}

static void check_text(char **value, const ProtobufCFieldDescriptor *field, problems_t *problems)
{
    const text_rule_t *rule = rule_for(field);
    char *text = *value;
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n') {
        text[--length] = '\0';
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        problems_add_at(problems, value, "%s: an escape in it is not a character", field->name);
        return;
    }
    gunichar control = find_control(text, rule->is_line);
    if (length == 0 && field->label == PROTOBUF_C_LABEL_OPTIONAL) {
        *value = (char *)field->default_value;
    } else if (length == 0) {
        problems_add_at(problems, value, "%s: cannot be empty", field->name);
    } else if (length > rule->bytes_max) {
        problems_add_at(problems, value, "%s: is longer than %zu bytes", field->name,
                        rule->bytes_max);
    } else if (control == '\n') {
        problems_add_at(problems, value, "%s: must be a single line", field->name);
    } else if (control != 0) {
        problems_add_at(problems, value, "%s: holds the control character U+%04X", field->name,
                        control);
    } else if (rule->is_id && (text[0] == ' ' || text[length - 1] == ' ')) {
        problems_add_at(problems, value, "%s: cannot start or end with a space", field->name);
    }
}

void texts_check(ProtobufCMessage *message, problems_t *problems)
{
    for (size_t i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        for (size_t j = 0; j < field_count(message, field); j++) {
            void *value = field_value(message, field, j);
            if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
                texts_check(*(ProtobufCMessage **)value, problems);
            } else if (field->type == PROTOBUF_C_TYPE_STRING) {
                check_text(value, field, problems);
            }
        }
    }
}
