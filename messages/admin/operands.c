#include "messages/admin/operands.h"

#include "messages/answer.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static bool is_word(const char *typed, const char *word)
{
    return g_ascii_strcasecmp(typed, word) == 0;
}

static json_t *grant_of(const char *player, const char *item, const char *quantity)
{
    return json_pack("{s:o,s:o,s:o}", "player", answer_text(player), "item", answer_text(item),
                     "quantity", answer_text(quantity));
}

/* No player's name starts with a digit, so `give ada to 3` is about an item called `to`. */
json_t *operands_of_give(char *const *words)
{
    switch (g_strv_length((char **)words)) {
    case 2:
        return grant_of(words[0], words[1], "1");
    case 3:
        return is_word(words[1], "to") && !g_ascii_isdigit(words[2][0])
                   ? grant_of(words[2], words[0], "1")
                   : grant_of(words[0], words[1], words[2]);
    case 4:
        return is_word(words[2], "to") ? grant_of(words[3], words[1], words[0]) : NULL;
    default:
        return NULL;
    }
}

json_t *operands_of_flag(char *const *words)
{
    if (g_strv_length((char **)words) != 3 ||
        !(is_word(words[2], "on") || is_word(words[2], "off"))) {
        return NULL;
    }
    return json_pack("{s:o,s:o,s:b}", "room", answer_text(words[0]), "flag", answer_text(words[1]),
                     "is_on", is_word(words[2], "on"));
}

json_t *operands_of_rights(char *const *words)
{
    if (g_strv_length((char **)words) != 3 ||
        !(is_word(words[1], "add") || is_word(words[1], "remove"))) {
        return NULL;
    }
    return json_pack("{s:o,s:o,s:b}", "room", answer_text(words[0]), "player",
                     answer_text(words[2]), "is_given", is_word(words[1], "add"));
}

/* What reads as a JSON boolean, number or string is that. All else is text as it stands. */
static void set_value(json_t *variable, const char *typed)
{
    json_t *value = json_loads(typed, JSON_DECODE_ANY, NULL);
    if (json_is_boolean(value)) {
        json_object_set(variable, "flag", value);
    } else if (json_is_number(value)) {
        json_object_set(variable, json_is_integer(value) ? "integer" : "real", value);
    } else if (json_is_string(value)) {
        json_object_set(variable, "text", value);
    } else {
        json_object_set_new(variable, "text", answer_text(typed));
    }
    json_decref(value);
}

json_t *operands_of_variable(char *const *words)
{
    guint count = g_strv_length((char **)words);
    bool is_owned = count > 0 && (is_word(words[0], "room") || is_word(words[0], "player"));
    guint key = is_owned ? 2 : 1;
    if (count <= key || !(is_owned || is_word(words[0], "world"))) {
        return NULL;
    }
    json_t *variable = json_pack("{s:o}", "key", answer_text(words[key]));
    if (count > key + 1) {
        g_autofree char *value = g_strjoinv(" ", (char **)words + key + 1);
        set_value(variable, value);
    }
    return json_pack("{s:s,s:o*,s:o}", "scope", words[0], "owner",
                     is_owned ? answer_text(words[1]) : NULL, "variable", variable);
}

/* The words fill the fields in turn. */
static json_t *fill_fields(const char *const *fields, size_t field_count, char *const *words)
{
    json_t *message = json_object();
    for (size_t i = 0; i < field_count && words[i] != NULL; i++) {
        json_object_set_new(message, fields[i], answer_text(words[i]));
    }
    return message;
}

json_t *operands_of_furnishing(char *const *words)
{
    static const char *const fields[] = {"room", "template", "x", "y", "facing"};
    guint count = g_strv_length((char **)words);
    bool fits = count == 2 || count == 4 || count == G_N_ELEMENTS(fields);
    return fits ? fill_fields(fields, G_N_ELEMENTS(fields), words) : NULL;
}

json_t *operands_of_survey(char *const *words)
{
    static const char *const fields[] = {"room", "x", "y"};
    guint count = g_strv_length((char **)words);
    return count == 1 || count == G_N_ELEMENTS(fields)
               ? fill_fields(fields, G_N_ELEMENTS(fields), words)
               : NULL;
}

/* A word that starts with a digit is the duration, so a mistaken one is refused, and is never
 * taken for the reason of something permanent. */
json_t *operands_of_sentence(char *const *words)
{
    json_t *sentence = json_pack("{s:o}", "target", answer_text(*words++));
    if (*words != NULL && (is_word(*words, "forever") || is_word(*words, "permanent"))) {
        words++;
    } else if (*words != NULL && (g_ascii_isdigit(**words) || strchr("+-.", **words) != NULL)) {
        json_object_set_new(sentence, "duration", answer_text(*words++));
    }
    if (*words != NULL) {
        g_autofree char *reason = g_strjoinv(" ", (char **)words);
        json_object_set_new(sentence, "reason", answer_text(reason));
    }
    return sentence;
}

json_t *operands_of_role(char *const *words)
{
    static const char *const fields[] = {"player", "role"};
    bool fits = g_strv_length((char **)words) == G_N_ELEMENTS(fields) &&
                (is_word(words[1], "player") || is_word(words[1], "moderator") ||
                 is_word(words[1], "admin"));
    return fits ? fill_fields(fields, G_N_ELEMENTS(fields), words) : NULL;
}

json_t *operands_of_log(char *const *words)
{
    static const char *const filters[] = {"by", "about", "since", "last", NULL};
    json_t *query = json_object();
    for (; *words != NULL; words++) {
        g_autofree char *filter = g_ascii_strdown(*words, -1);
        if (strcmp(filter, "refused") == 0) {
            json_object_set_new(query, filter, json_true());
        } else if (g_strv_contains(filters, filter) && words[1] != NULL) {
            json_object_set_new(query, filter, answer_text(*++words));
        } else {
            json_decref(query);
            return NULL;
        }
    }
    return query;
}

json_t *operands_of_rebalance(char *const *words)
{
    if (words[0] == NULL) {
        return json_object();
    }
    return is_word(words[0], "--dry-run") && words[1] == NULL ? json_pack("{s:b}", "dry_run", true)
                                                              : NULL;
}
