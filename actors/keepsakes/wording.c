#include "actors/keepsakes/wording.h"

#include "actors/objects/object.h"

#include <string.h>

enum {
    MASK = '*'
};

/* How many characters `word` takes up at the start of `text`, as a whole word; or 0. */
static size_t match_word(const gunichar *text, const char *word)
{
    size_t length = 0;
    for (; *word != '\0'; word = g_utf8_next_char(word)) {
        if (g_unichar_tolower(text[length++]) != g_unichar_tolower(g_utf8_get_char(word))) {
            return 0;
        }
    }
    return g_unichar_isalnum(text[length]) ? 0 : length;
}

static void mask_words(gunichar *text, char *const *words, size_t count)
{
    for (gunichar *next = text; *next != 0; next++) {
        bool starts_word = next == text || !g_unichar_isalnum(next[-1]);
        for (size_t i = 0; starts_word && i < count; i++) {
            for (size_t left = match_word(next, words[i]); left > 0; left--) {
                next[left - 1] = MASK;
            }
        }
    }
}

static char *filter(const room_t *room, const char *text, step_t *step)
{
    g_autofree gunichar *characters = g_utf8_to_ucs4_fast(text, -1, NULL);
    const Warren__FurnitureRules *rules = room_rules(room)->furniture;
    mask_words(characters, rules->banned_words, rules->n_banned_words);
    if (room->def != NULL) {
        mask_words(characters, room->def->banned_words, room->def->n_banned_words);
    }
    return step_keep(step, g_ucs4_to_utf8(characters, -1, NULL, NULL, NULL));
}

static char *strip_controls(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *next = valid; *next != '\0'; next = g_utf8_next_char(next)) {
        if (!g_unichar_iscntrl(g_utf8_get_char(next))) {
            g_string_append_unichar(plain, g_utf8_get_char(next));
        }
    }
    return g_strstrip(g_string_free(plain, false));
}

char *wording_take(deed_t *deed, const char *text, size_t characters_max)
{
    g_autofree char *plain = strip_controls(text);
    size_t length = (size_t)g_utf8_strlen(plain, -1);
    if (length == 0 || length > characters_max) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "That takes 1 to %zu characters, not %zu.",
                    characters_max, length);
        return NULL;
    }
    return filter(deed->room, plain, deed->step);
}

void wording_refilter(room_t *room, entity_t *object, step_t *step)
{
    const char *text = object_state(object)->text;
    if (text != NULL && g_utf8_validate(text, -1, NULL)) {
        const char *filtered = filter(room, text, step);
        record_set_text(&object_edit(room, object)->text, filtered);
    }
}
