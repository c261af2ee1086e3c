#include "content/circle/parse.h"

#include "content/circle/append.h"

#include <string.h>

enum {
    CIRCLE_HEADER_FIELDS = 3, /* Some forks add a word of affect flags. */
    TBA_HEADER_FIELDS = 13,
};

static void parse_numbers(scanner_t *scanner, circle_object_t *object)
{
    scanner_fields(scanner, "an object's type and flags", CIRCLE_HEADER_FIELDS, TBA_HEADER_FIELDS);
    object->record.is_tba = scanner->field_count == TBA_HEADER_FIELDS;
    if (!object->record.is_tba && scanner->field_count > CIRCLE_HEADER_FIELDS + 1) {
        scanner_fail(scanner, "expected an object's type and flags: 3, 4 or 13 fields, not %zu",
                     scanner->field_count);
    }
    size_t words = object->record.is_tba ? CIRCLE_FLAG_WORDS : 1;
    object->type = scanner_number(scanner, 0);
    object->extra_flags = scanner_flags(scanner, 1, words);
    object->wear_flags = scanner_flags(scanner, 1 + words, words);
    object->affect_flags = scanner_flags(scanner, 1 + 2 * words, words);

    scanner_fields(scanner, "an object's values", 4, CIRCLE_OBJECT_VALUES);
    for (size_t i = 0; i < CIRCLE_OBJECT_VALUES; i++) {
        object->values[i] = scanner_number(scanner, i);
    }

    scanner_fields(scanner, "an object's weight, cost and rent", 3, 5);
    object->weight = scanner_number(scanner, 0);
    object->cost = scanner_number(scanner, 1);
    object->rent = scanner_number(scanner, 2);
    object->level = scanner_number(scanner, 3);
    object->timer = scanner_number(scanner, 4);
}

static circle_apply_t parse_apply(scanner_t *scanner)
{
    scanner_fields(scanner, "what an object affects, and by how much", 2, SIZE_MAX);
    int location = scanner_number(scanner, 0);
    return (circle_apply_t){location, scanner_number(scanner, 1)};
}

void circle_parse_object(scanner_t *scanner, circle_record_t *record)
{
    circle_object_t *object = (circle_object_t *)record;
    object->keywords = scanner_name(scanner, "an object's keywords");
    object->short_description = scanner_name(scanner, "an object's short description");
    object->long_description = scanner_string(scanner, "an object's long description");
    object->action_description = scanner_string(scanner, "an object's action description");
    parse_numbers(scanner, object);
    scanner_triggers(scanner, record);
    /* An object has no end mark. It lasts until the next record, the `$` or the end of the text. */
    while (strchr("#$", *scanner_peek(scanner)) == NULL) {
        const char *line = scanner_line(scanner, "the rest of an object");
        if (strcmp(line, "E") == 0) {
            *APPEND(scanner->arena, object->extras, object->extra_count) = scanner_extra(scanner);
        } else if (strcmp(line, "A") == 0) {
            *APPEND(scanner->arena, object->applies, object->apply_count) = parse_apply(scanner);
        } else {
            scanner_fail(scanner, "expected E, A or T in object %d, not '%.40s'", record->number,
                         line);
        }
        scanner_triggers(scanner, record);
    }
}
