#include "gateway/render/text.h"

#include <inttypes.h>
#include <string.h>

void render_paragraph(GString *out, const char *text)
{
    size_t length = text == NULL ? 0 : strlen(text);
    while (length > 0 && g_ascii_isspace(text[length - 1])) {
        length--;
    }
    if (length > 0) {
        g_string_append_len(out, text, (gssize)length);
        g_string_append_c(out, '\n');
    }
}

void render_capitalized(GString *out, const char *text)
{
    gunichar first = g_utf8_get_char_validated(text, -1);
    if (g_unichar_islower(first)) {
        g_string_append_unichar(out, g_unichar_totitle(first));
        text = g_utf8_next_char(text);
    }
    g_string_append(out, text);
}

void render_count(GString *out, uint64_t count)
{
    if (count > 1) {
        g_string_append_printf(out, " (x%" PRIu64 ")", count);
    }
}

void render_thing(GString *out, const Warren__Thing *thing)
{
    g_string_append(out, thing->name);
    render_count(out, thing->quantity);
}
