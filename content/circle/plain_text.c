#include "content/circle/plain_text.h"

#include "content/circle/append.h"

#include <string.h>

#define SPACES " \t\n"

enum {
    BRACKETED_CODE_BYTES_MAX = 16 /* Such as @[F500]. */
};

static size_t colour_code_size(const char *text)
{
    if (text[1] == '[') {
        const char *end = memchr(text, ']', strnlen(text, BRACKETED_CODE_BYTES_MAX));
        return end != NULL ? (size_t)(end - text) + 1 : 0;
    }
    return g_ascii_isalnum(text[1]) || (text[1] != '\0' && strchr("_+-=()", text[1]) != NULL) ? 2
                                                                                              : 0;
}

/* The bytes of markup that `text` starts with, if any. */
static size_t markup_size(const plain_text_t *plain, const char *text)
{
    if (text[0] == '@' && plain->has_colour_codes) {
        return colour_code_size(text);
    }
    if (text[0] == '\x1b' && text[1] == '[') {
        size_t size = 2 + strspn(text + 2, "0123456789;");
        return size + g_ascii_isalpha(text[size]);
    }
    bool is_control = g_unichar_iscntrl(g_utf8_get_char(text)) && strchr(SPACES, *text) == NULL;
    return is_control ? (size_t)(g_utf8_next_char(text) - text) : 0;
}

static void drop_trailing(GString *text, const char *characters)
{
    while (text->len > 0 && strchr(characters, text->str[text->len - 1]) != NULL) {
        g_string_truncate(text, text->len - 1);
    }
}

char *plain_text_block(const plain_text_t *plain, const char *text)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    while (*text != '\0') {
        size_t markup = markup_size(plain, text);
        if (markup > 0) {
            ++*plain->markup_count;
            text += markup;
            continue;
        }
        if (*text == '\n') {
            drop_trailing(kept, " \t");
        }
        if (*text == '\t') {
            g_string_append_c(kept, ' ');
        } else if (*text != '\n' || kept->len > 0) {
            g_string_append_unichar(kept, g_utf8_get_char(text));
        }
        bool is_doubled_at = plain->has_colour_codes && text[0] == '@' && text[1] == '@';
        text = is_doubled_at ? text + 2 : g_utf8_next_char(text);
    }
    drop_trailing(kept, SPACES);
    return kept->len > 0 ? arena_strdup(plain->arena, kept->str) : NULL;
}

char *plain_text_line(const plain_text_t *plain, const char *text)
{
    char *rest = plain_text_block(plain, text);
    if (rest == NULL) {
        return NULL;
    }
    g_autoptr(GString) line = g_string_new(NULL);
    for (char *word = NULL; (word = strtok_r(rest, SPACES, &rest)) != NULL;) {
        g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", word);
    }
    return arena_strdup(plain->arena, line->str);
}

void plain_text_add_words(const plain_text_t *plain, const char *text, char ***words, size_t *count)
{
    char *rest = plain_text_block(plain, text);
    for (char *word = NULL; rest != NULL && (word = strtok_r(rest, SPACES, &rest)) != NULL;) {
        size_t same = 0;
        while (same < *count && g_ascii_strcasecmp((*words)[same], word) != 0) {
            same++;
        }
        if (same == *count) {
            *APPEND(plain->arena, *words, *count) = word;
        }
    }
}

char *plain_text_credits(const plain_text_t *plain, const char *comments)
{
    g_autoptr(GRegex) credit = g_regex_new(
        "\\b(by|created|written|authors?|builders?|credits?|copyright|thanks)\\b|\\(c\\)",
        G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GString) credits = g_string_new(NULL);
    g_auto(GStrv) paragraphs = g_strsplit(comments, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++) {
        if (g_regex_match(credit, *paragraph, 0, NULL)) {
            g_string_append_printf(credits, "%s\n", g_strstrip(*paragraph));
        }
    }
    return plain_text_block(plain, credits->str);
}
