#include "content/circle/parse.h"

#include "content/circle/append.h"

#include <string.h>

enum {
    OLD_HEADER_FIELDS = 3, /* Before CircleMUD 3.1 a zone stated only its top. */
    ROOMS_PER_ZONE_NUMBER = 100,
    TBA_HEADER_FIELDS_MIN = 10,
};

static bool next_line_is_string(scanner_t *scanner)
{
    const char *line = scanner_peek(scanner);
    return memchr(line, '~', strcspn(line, "\n")) != NULL;
}

static void parse_header(scanner_t *scanner, circle_zone_t *zone)
{
    zone->builders = "";
    zone->name = scanner_name(scanner, "a zone's name");
    if (next_line_is_string(scanner)) {
        zone->builders = zone->name;
        zone->name = scanner_name(scanner, "a zone's name");
        zone->record.is_tba = true;
    }
    scanner_fields(scanner, "a zone's rooms, lifespan and reset mode", OLD_HEADER_FIELDS, SIZE_MAX);
    size_t field = 0;
    zone->bottom = scanner->field_count == OLD_HEADER_FIELDS
                       ? (int)MIN((int64_t)zone->record.number * ROOMS_PER_ZONE_NUMBER, INT32_MAX)
                       : scanner_number(scanner, field++);
    zone->top = scanner_number(scanner, field++);
    zone->lifespan_minutes = scanner_number(scanner, field++);
    zone->reset_mode = scanner_number(scanner, field++);
    if (scanner->field_count >= TBA_HEADER_FIELDS_MIN) {
        zone->flags = scanner_flags(scanner, field, CIRCLE_FLAG_WORDS);
    }
}

/* Free text may follow the numbers. */
static void parse_reset(scanner_t *scanner, circle_zone_t *zone, char *line)
{
    char command = line[0];
    if (strchr("MOPGEDRTV", command) == NULL || !g_ascii_isspace(line[1])) {
        problems_add(scanner->warnings, scanner->place, "unknown reset command in '%.40s'; skipped",
                     line);
        return;
    }
    size_t argument_count = command == 'G' || command == 'R' ? 2 : 3;
    scanner_split(scanner, line + 1, "a reset command's numbers", 1 + argument_count, SIZE_MAX);
    circle_reset_t *reset = APPEND(scanner->arena, zone->resets, zone->reset_count);
    reset->place = scanner->place;
    reset->command = command;
    reset->if_previous = scanner_number(scanner, 0) != 0;
    for (size_t i = 0; i < argument_count; i++) {
        reset->arguments[i] = scanner_number(scanner, 1 + i);
    }
}

void circle_parse_zone(scanner_t *scanner, circle_record_t *record)
{
    circle_zone_t *zone = (circle_zone_t *)record;
    parse_header(scanner, zone);
    while (!scanner->failed && *scanner_peek(scanner) != '$') {
        char *line = scanner_line(scanner, "the S that ends a zone");
        if (line[0] == 'S' || scanner->failed) {
            break;
        }
        parse_reset(scanner, zone, line);
        g_string_append_c(scanner->comments, '\n');
    }
    scanner_peek(scanner);
    zone->comments = arena_strdup(scanner->arena, scanner->comments->str);
    g_string_truncate(scanner->comments, 0);
}
