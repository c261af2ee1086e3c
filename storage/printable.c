#include "storage/printable.h"

#include <glib.h>

enum {
    SHOWN_BYTES_MAX = 500
};

char *printable(const char *text)
{
    GString *shown = g_string_new(NULL);
    while (*text != '\0' && shown->len < SHOWN_BYTES_MAX) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (g_unichar_validate(character) && g_unichar_isprint(character)) {
            g_string_append_unichar(shown, character);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(shown, "\\x%02x", (guchar)*text);
            text++;
        }
    }
    if (*text != '\0') {
        g_string_append(shown, "...");
    }
    return g_string_free(shown, FALSE);
}
