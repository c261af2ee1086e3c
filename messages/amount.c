#include "messages/amount.h"

#include <glib.h>
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

/* NULL if the name has no article. */
static const char *after_article(const char *name)
{
    static const char *const articles[] = {"a ", "an "};
    for (size_t i = 0; i < G_N_ELEMENTS(articles); i++) {
        if (g_ascii_strncasecmp(name, articles[i], strlen(articles[i])) == 0) {
            return name + strlen(articles[i]);
        }
    }
    return NULL;
}

static void make_plural(GString *words)
{
    static const char *const hisses[] = {"s", "x", "z", "ch", "sh"};
    if (g_str_has_suffix(words->str, "y") && strchr("aeiou", words->str[words->len - 2]) == NULL) {
        g_string_truncate(words, words->len - 1);
        g_string_append(words, "ie");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(hisses); i++) {
        if (g_str_has_suffix(words->str, hisses[i])) {
            g_string_append_c(words, 'e');
        }
    }
    g_string_append_c(words, 's');
}

char *amount_in_words(uint64_t amount, const char *name)
{
    const char *noun = after_article(name);
    if (noun == NULL || amount == 1) {
        return g_strdup_printf("%" PRIu64 " %s", amount, noun != NULL ? noun : name);
    }
    const char *of = strstr(noun, " of ");
    const char *tail = of != NULL ? of : noun + strlen(noun);
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%" PRIu64 " %.*s", amount, (int)(tail - noun), noun);
    make_plural(words);
    g_string_append(words, tail);
    return g_string_free(words, false);
}
