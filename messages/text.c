#include "messages/text.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xfeff
};

static bool is_line_break_or_tab(gunichar character)
{
    return character == '\t' || character == '\n' || character == 0x2028 || character == 0x2029;
}

static bool reorders_text(gunichar character)
{
    return (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *text_clean_line(const char *text)
{
    char *clean = g_utf8_make_valid(text, -1);
    char *end = clean;
    for (const char *next = clean; *next != '\0';) {
        if (g_ascii_isprint(*next)) {
            *end++ = *next++;
            continue;
        }
        const char *start = next;
        gunichar character = g_utf8_get_char(start);
        next = g_utf8_next_char(start);
        if (is_line_break_or_tab(character)) {
            *end++ = ' ';
        } else if (!g_unichar_iscntrl(character) && !reorders_text(character) &&
                   character != BYTE_ORDER_MARK) {
            memmove(end, start, (size_t)(next - start));
            end += next - start;
        }
    }
    *end = '\0';
    return clean;
}
