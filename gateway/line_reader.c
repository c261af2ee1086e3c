#include "gateway/line_reader.h"

#include "gateway/switchboard.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    DEL = 0x7F,
};

static void erase_character(line_reader_t *reader)
{
    GString *line = reader->line;
    if (line == NULL || line->len == 0) {
        return;
    }
    const char *end = line->str + line->len;
    const char *start = g_utf8_find_prev_char(line->str, end);
    bool is_one_character = start != NULL && g_utf8_next_char(start) == end;
    g_string_truncate(line, is_one_character ? (size_t)(start - line->str) : line->len - 1);
}

static void append(line_reader_t *reader, char byte)
{
    if (reader->line == NULL) {
        reader->line = g_string_new(NULL);
    }
    if (reader->line->len == REQUEST_TEXT_BYTES_MAX) {
        reader->is_too_long = true;
        return;
    }
    g_string_append_c(reader->line, byte);
    if (strcmp(reader->line->str, BYTE_ORDER_MARK) == 0) {
        g_string_truncate(reader->line, 0);
    }
}

bool line_reader_add(line_reader_t *reader, char byte)
{
    bool follows_return = reader->follows_return;
    reader->follows_return = byte == '\r';
    switch (byte) {
    case '\r':
        return true;
    case '\n':
        return !follows_return;
    case '\0':
        return false;
    case '\b':
    case DEL:
        erase_character(reader);
        return false;
    default:
        append(reader, byte);
        return false;
    }
}

char *line_reader_take(line_reader_t *reader)
{
    char *line = NULL;
    if (!reader->is_too_long) {
        line = g_strdup(reader->line == NULL ? "" : reader->line->str);
    }
    line_reader_clear(reader);
    return line;
}

void line_reader_clear(line_reader_t *reader)
{
    if (reader->line != NULL) {
        g_string_free(g_steal_pointer(&reader->line), true);
    }
    reader->is_too_long = false;
}
