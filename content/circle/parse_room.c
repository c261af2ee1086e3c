#include "content/circle/parse.h"

#include "content/circle/append.h"

#include <string.h>

enum {
    CIRCLE_HEADER_FIELDS = 3,
    TBA_HEADER_FIELDS = 6,
    UNSIGNED_NOTHING = 65535,
};

static void parse_header(scanner_t *scanner, circle_room_t *room)
{
    scanner_fields(scanner, "a room's zone, flags and sector", CIRCLE_HEADER_FIELDS,
                   TBA_HEADER_FIELDS);
    room->record.is_tba = scanner->field_count == TBA_HEADER_FIELDS;
    if (!room->record.is_tba && scanner->field_count != CIRCLE_HEADER_FIELDS) {
        scanner_fail(scanner, "expected a room's zone, flags and sector: 3 or 6 fields, not %zu",
                     scanner->field_count);
    }
    size_t words = room->record.is_tba ? CIRCLE_FLAG_WORDS : 1;
    room->zone = scanner_number(scanner, 0);
    room->flags = scanner_flags(scanner, 1, words);
    room->sector = scanner_number(scanner, 1 + words);
}

static void parse_exit(scanner_t *scanner, circle_room_t *room, char *after_mark)
{
    scanner_split(scanner, after_mark, "a direction after D", 1, 1);
    int direction = scanner_number(scanner, 0);
    if (direction < 0 || direction >= CIRCLE_DIRECTIONS) {
        scanner_fail(scanner, "direction %d is not from 0 to %d", direction, CIRCLE_DIRECTIONS - 1);
        return;
    }
    if (room->exits[direction] != NULL) {
        problems_add(scanner->warnings, scanner->place,
                     "room %d has two exits D%d; the later one is kept", room->record.number,
                     direction);
    }
    circle_exit_t *exit = arena_alloc(scanner->arena, sizeof(*exit));
    room->exits[direction] = exit;
    exit->description = scanner_string(scanner, "an exit's description");
    exit->keywords = scanner_name(scanner, "an exit's keywords");
    scanner_fields(scanner, "an exit's door, key and room", 3, 3);
    exit->door = scanner_number(scanner, 0);
    exit->key = scanner_number(scanner, 1);
    exit->to = scanner_number(scanner, 2);
    if (exit->key <= 0 || exit->key == UNSIGNED_NOTHING) {
        exit->key = CIRCLE_NOTHING;
    }
    if (exit->to < 0 || (room->record.is_tba && (exit->to == 0 || exit->to == UNSIGNED_NOTHING))) {
        exit->to = CIRCLE_NOTHING;
    }
}

void circle_parse_room(scanner_t *scanner, circle_record_t *record)
{
    circle_room_t *room = (circle_room_t *)record;
    room->name = scanner_name(scanner, "a room's name");
    room->description = scanner_string(scanner, "a room's description");
    parse_header(scanner, room);
    while (!scanner->failed) {
        scanner_triggers(scanner, record);
        char *line = scanner_line(scanner, "the S that ends a room");
        if (strcmp(line, "S") == 0) {
            break;
        }
        if (line[0] == 'D') {
            parse_exit(scanner, room, line + 1);
        } else if (strcmp(line, "E") == 0) {
            *APPEND(scanner->arena, room->extras, room->extra_count) = scanner_extra(scanner);
        } else {
            scanner_fail(scanner, "expected D, E or S in room %d, not '%.40s'", record->number,
                         line);
        }
    }
    scanner_triggers(scanner, record);
}
