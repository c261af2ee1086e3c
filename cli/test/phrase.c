#include "cli/test/phrase.h"

#include "messages/errors.h"

#include <string.h>

static char *unquote(const char *text)
{
    g_autoptr(GRegex) quoted = g_regex_new("^[\"“'‘] ?(.*?) ?[\"”'’]$", 0, 0, NULL);
    return g_regex_replace(quoted, text, -1, 0, "\\1", 0, NULL);
}

static void append_literal(GString *pattern, const char *text)
{
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    g_autoptr(GString) literal = g_string_new(escaped);
    g_string_replace(literal, " ", "\\s+", 0);
    g_string_append(pattern, literal->str);
}

/* Scripts that put no spaces between words have no edges of words to look for. */
static bool is_in_word(const char *character)
{
    gunichar code = g_utf8_get_char(character);
    return g_unichar_isdigit(code) || g_unichar_isupper(code) || g_unichar_islower(code);
}

GRegex *phrase_compile(const char *text, GError **error)
{
    g_autofree char *bare = unquote(text);
    if (bare[strspn(bare, "* ")] == '\0') {
        error_set(error, "%s would match anything; give some words to look for", text);
        return NULL;
    }
    g_auto(GStrv) pieces = g_strsplit(bare, "*", -1);
    /* Each piece takes its first match and never gives it back, so stars cost little. */
    g_autoptr(GString) pattern = g_string_new("^(?>.*?");
    g_string_append(pattern, is_in_word(bare) ? "(?<![\\p{L&}\\d])" : "");
    for (char **piece = pieces; *piece != NULL; piece++) {
        g_string_append(pattern, piece > pieces ? ")(?>.*?" : "");
        append_literal(pattern, *piece);
    }
    const char *last = g_utf8_prev_char(bare + strlen(bare));
    g_string_append(pattern, is_in_word(last) ? "(?![\\p{L&}\\d]))" : ")");
    GRegex *phrase = g_regex_new(pattern->str, G_REGEX_CASELESS, 0, NULL);
    if (phrase == NULL) {
        error_set(error, "that is too much to look for; give a part of it");
    }
    return phrase;
}

bool phrase_is_in(const GRegex *phrase, const char *line)
{
    return g_regex_match(phrase, line, 0, NULL);
}
