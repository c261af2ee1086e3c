/* Reads the lines, strings and fields of one CircleMUD file, in order.
 *
 * Only the first failure is reported. From then on every read gives an empty value, so a record's
 * parser can run to its end and look at `failed` only in its loops. */
#pragma once

#include "content/circle/model.h"

enum {
    SCANNER_FIELDS_MAX = 16
};

typedef struct {
    arena_t *arena;
    problems_t *problems;
    problems_t *warnings;
    place_t place; /* Of the line last read. */
    char *rest;    /* The unread text, which is cut up as it is read. */
    bool failed;
    GString *comments; /* If set, it gathers the comments that are passed over. */
    const char *fields[SCANNER_FIELDS_MAX];
    size_t field_count;
} scanner_t;

void scanner_fail(scanner_t *scanner, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The unread text from the next line that is neither blank nor a comment. Empty at the end. */
const char *scanner_peek(scanner_t *scanner);

/* That line, trimmed. `what` names it in a failure. */
char *scanner_line(scanner_t *scanner, const char *what);

/* Text up to a line that ends in a tilde, copied into the arena. */
const char *scanner_string(scanner_t *scanner, const char *what);

/* As scanner_string, for text as short as a name must be. */
const char *scanner_name(scanner_t *scanner, const char *what);

/* Splits `line` into the current fields, of which there must be from `min` to `max`. */
void scanner_split(scanner_t *scanner, char *line, const char *what, size_t min, size_t max);

/* Splits the next line. */
void scanner_fields(scanner_t *scanner, const char *what, size_t min, size_t max);

/* A field beyond the last is 0. */
int scanner_number(scanner_t *scanner, size_t field);
circle_dice_t scanner_dice(scanner_t *scanner, size_t field);
circle_flags_t scanner_flags(scanner_t *scanner, size_t first_field, size_t words);

/* The next line, which holds one number. */
int scanner_lone_number(scanner_t *scanner, const char *what);

/* Reads any `T NUMBER` lines that come next. */
void scanner_triggers(scanner_t *scanner, circle_record_t *record);

/* Reads what follows an `E` line. */
circle_extra_t scanner_extra(scanner_t *scanner);
