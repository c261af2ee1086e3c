/* Assembles typed bytes into lines, however they are cut. A line ends with CR LF, CR NUL, LF or
 * CR. Backspace and DEL erase a character. A zeroed reader is ready for use. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *line; /* NULL between lines. */
    bool is_too_long;
    bool follows_return;
} line_reader_t;

/* Takes the next byte. True if it ends a line, which must then be taken. */
bool line_reader_add(line_reader_t *reader, char byte);

/* The line so far, which the caller owns, or NULL if it is longer than REQUEST_TEXT_BYTES_MAX.
 * It may not be valid UTF-8. */
char *line_reader_take(line_reader_t *reader);

/* Forgets the line so far, and frees the reader's memory. */
void line_reader_clear(line_reader_t *reader);
