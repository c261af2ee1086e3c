/* Holds every value of a world to its rule in value_rules.c. */
#include "content/checks.h"

#include "content/daytime.h"
#include "content/dice.h"
#include "content/value_rules.h"
#include "messages/duration.h"
#include "messages/field.h"

#include <math.h>

typedef struct {
    const checker_t *checker;
    GHashTable *rules; /* A field's descriptor to its rule or NULL, once it has been looked up. */
} walk_t;

typedef struct {
    const ProtobufCFieldDescriptor *field;
    const value_rule_t *rule;
    const void *address;
} value_t;

G_GNUC_PRINTF(3, 4)
static void report(const checker_t *checker, const value_t *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char key[FIELD_NAME_BYTES];
    const char *hint = value->rule->hint;
    problems_add_at(checker->problems, value->address, "%s: %s%s%s", field_key(value->field, key),
                    text, hint != NULL ? "; " : "", hint != NULL ? hint : "");
}

static double read_number(const value_t *value)
{
    switch (value->field->type) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
        return *(const int32_t *)value->address;
    case PROTOBUF_C_TYPE_UINT32:
        return *(const uint32_t *)value->address;
    case PROTOBUF_C_TYPE_INT64:
        return (double)*(const int64_t *)value->address;
    default:
        return *(const double *)value->address;
    }
}

static const char *format_bound(const value_t *value, double bound, char text[DURATION_TEXT_BYTES])
{
    return field_is_duration(value->field)
               ? duration_format((int64_t)bound, text)
               : g_ascii_formatd(text, DURATION_TEXT_BYTES, "%.10g", bound);
}

static void check_number(const checker_t *checker, const value_t *value)
{
    const value_rule_t *rule = value->rule;
    double number = read_number(value);
    if (number >= rule->least && number <= rule->most) {
        return;
    }
    char least[DURATION_TEXT_BYTES];
    char most[DURATION_TEXT_BYTES];
    format_bound(value, rule->least, least);
    if (isinf(rule->most)) {
        report(checker, value, "must be at least %s", least);
    } else {
        report(checker, value, "must be from %s to %s", least,
               format_bound(value, rule->most, most));
    }
}

static void check_reference(const checker_t *checker, const value_t *value, const char *id)
{
    catalog_t *catalog = G_STRUCT_MEMBER(catalog_t *, checker->catalogs, value->rule->catalog);
    if (catalog_find(catalog, id) != NULL || sources_may_hide(checker->sources, id)) {
        return;
    }
    if (catalog == checker->catalogs->rooms &&
        catalog_find(checker->catalogs->room_templates, id) != NULL) {
        report(checker, value, "'%s' is a room template, which is not a place to go to", id);
    } else {
        catalog_report_unknown(catalog, value->address, checker->problems);
    }
}

static void check_dice(const checker_t *checker, const value_t *value, const char *text)
{
    dice_t dice;
    if (!dice_parse(text, &dice)) {
        report(checker, value,
               "'%.80s' is not dice such as 7, 4-10 or 2d6+1 (at most %d dice, and %d in all)",
               text, DICE_COUNT_MAX, DICE_RESULT_MAX);
    } else if (dice_min(dice) < value->rule->least) {
        report(checker, value, "'%.80s' can come to %u, and must be at least %.0f", text,
               dice_min(dice), value->rule->least);
    }
}

static void check_string(const checker_t *checker, const value_t *value)
{
    const char *text = *(char *const *)value->address;
    value_kind_t kind = value->rule->kind;
    uint32_t minute = 0;
    hours_t hours;
    if (kind == VALUE_REFERENCE) {
        check_reference(checker, value, text);
    } else if (kind == VALUE_DICE) {
        check_dice(checker, value, text);
    } else if (kind == VALUE_TIME_OF_DAY && !daytime_parse(text, &minute)) {
        report(checker, value, "'%.80s' is not a time of day such as 08:00 or 17:30", text);
    } else if (kind == VALUE_HOURS && !hours_parse(text, &hours)) {
        report(checker, value, "'%.80s' is not hours such as 08:00-18:00, or always", text);
    }
}

static const value_rule_t *rule_of(const walk_t *walk, const ProtobufCMessage *message,
                                   const ProtobufCFieldDescriptor *field)
{
    void *rule = NULL;
    if (!g_hash_table_lookup_extended(walk->rules, field, NULL, &rule)) {
        rule = (void *)value_rule_find(message->descriptor, field);
        g_hash_table_insert(walk->rules, (void *)field, rule);
    }
    return rule;
}

static void check_message(const walk_t *walk, const ProtobufCMessage *message)
{
    for (size_t i = 0; i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        for (size_t j = 0; j < field_count(message, field); j++) {
            value_t value = {field, rule_of(walk, message, field), field_value(message, field, j)};
            if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
                check_message(walk, *(ProtobufCMessage *const *)value.address);
            } else if (value.rule != NULL && value.rule->kind == VALUE_NUMBER) {
                check_number(walk->checker, &value);
            } else if (value.rule != NULL) {
                check_string(walk->checker, &value);
            }
        }
    }
}

void checks_run_on_values_in(const checker_t *checker, const ProtobufCMessage *message)
{
    g_autoptr(GHashTable) rules = g_hash_table_new(NULL, NULL);
    check_message(&(walk_t){checker, rules}, message);
}

void checks_run_on_values(const checker_t *checker)
{
    checks_run_on_values_in(checker, &checker->content->base);
}
