#include "content/circle/parse.h"

#include "content/circle/append.h"

#include <string.h>

enum {
    CIRCLE_HEADER_FIELDS = 4,
    TBA_HEADER_FIELDS = 10,
};

/* Returns whether the mob is of the extended type. */
static bool parse_header(scanner_t *scanner, circle_mob_t *mob)
{
    scanner_fields(scanner, "a mob's flags, alignment and type", CIRCLE_HEADER_FIELDS,
                   TBA_HEADER_FIELDS);
    mob->record.is_tba = scanner->field_count == TBA_HEADER_FIELDS;
    if (!mob->record.is_tba && scanner->field_count != CIRCLE_HEADER_FIELDS) {
        scanner_fail(scanner, "expected a mob's flags, alignment and type: 4 or 10 fields, not %zu",
                     scanner->field_count);
        return false;
    }
    size_t words = mob->record.is_tba ? CIRCLE_FLAG_WORDS : 1;
    mob->action_flags = scanner_flags(scanner, 0, words);
    mob->affect_flags = scanner_flags(scanner, words, words);
    if (mob->record.is_tba && g_ascii_isalpha(scanner->fields[words][0])) {
        mob->affect_flags.words[0] <<= 1; /* In tbaMUD the letter a stands for bit 1 here. */
    }
    mob->alignment = scanner_number(scanner, 2 * words);
    const char *type = scanner->fields[2 * words + 1];
    bool is_extended = g_ascii_strcasecmp(type, "E") == 0;
    if (!is_extended && g_ascii_strcasecmp(type, "S") != 0) {
        scanner_fail(scanner, "expected the mob type S or E, not '%.40s'", type);
    }
    return is_extended;
}

static void parse_numbers(scanner_t *scanner, circle_mob_t *mob)
{
    scanner_fields(scanner, "a mob's level, THAC0, armour, hit points and damage", 5, SIZE_MAX);
    mob->level = scanner_number(scanner, 0);
    mob->thac0 = scanner_number(scanner, 1);
    mob->armor_class = scanner_number(scanner, 2);
    mob->hit_points = scanner_dice(scanner, 3);
    mob->damage = scanner_dice(scanner, 4);

    scanner_fields(scanner, "a mob's gold and experience", 2, SIZE_MAX);
    mob->gold = scanner_number(scanner, 0);
    mob->experience = scanner_number(scanner, 1);

    scanner_fields(scanner, "a mob's positions and sex", 3, SIZE_MAX);
    mob->position = scanner_number(scanner, 0);
    mob->default_position = scanner_number(scanner, 1);
    mob->sex = scanner_number(scanner, 2);
}

static void parse_abilities(scanner_t *scanner, circle_mob_t *mob)
{
    while (!scanner->failed) {
        scanner_triggers(scanner, &mob->record);
        char *key = arena_strdup(scanner->arena, scanner_line(scanner, "the E that ends a mob"));
        if (strcmp(key, "E") == 0) {
            return;
        }
        if (key[0] == '#' || key[0] == '$') {
            scanner_fail(scanner, "expected the E that ends mob %d, not '%.40s'",
                         mob->record.number, key);
        }
        char *value = key + strcspn(key, ":");
        if (*value != '\0') {
            *value++ = '\0';
        }
        *APPEND(scanner->arena, mob->abilities, mob->ability_count) =
            (circle_ability_t){key, g_strchug(value)};
    }
}

void circle_parse_mob(scanner_t *scanner, circle_record_t *record)
{
    circle_mob_t *mob = (circle_mob_t *)record;
    mob->keywords = scanner_name(scanner, "a mob's keywords");
    mob->short_description = scanner_name(scanner, "a mob's short description");
    mob->long_description = scanner_string(scanner, "a mob's long description");
    mob->description = scanner_string(scanner, "a mob's description");
    bool is_extended = parse_header(scanner, mob);
    parse_numbers(scanner, mob);
    if (is_extended) {
        parse_abilities(scanner, mob);
    }
    scanner_triggers(scanner, record);
}
