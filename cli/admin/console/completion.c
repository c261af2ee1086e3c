#include "cli/admin/console/completion.h"

#include "cli/admin_client.h"
#include "messages/admin/readable.h"
#include "messages/admin/requests.h"
#include "messages/text.h"

#include <string.h>

enum {
    PATIENCE_MS = 1500,
};

static const char *const OWN_COMMANDS[] = {"help", "quit", "exit"};

/* An operand whose values are a column of a command's answer. */
typedef struct {
    const char *operand;
    const char *after; /* With this word before it, ID and NAME mean the same. */
    const char *command;
    const char *list;
    const char *column;
} source_t;

static const source_t SOURCES[] = {
    {"ROOM", "room", "rooms", "rooms", "id"},        {"ZONE", "zone", "rooms", "rooms", "zone"},
    {"PLAYER", "player", "who", "players", "name"},  {"ENTITY", "entity", "who", "players", "name"},
    {"SHARD", "shard", "status", "shards", "shard"},
};

typedef struct {
    char **typed; /* The last is unfinished, and may be empty. */
    guint last;
    GHashTable *found;
    bool is_wanted[G_N_ELEMENTS(SOURCES)];
} search_t;

static void offer(search_t *search, const char *word)
{
    g_autofree char *start = g_utf8_casefold(search->typed[search->last], -1);
    g_autofree char *folded = g_utf8_casefold(word, -1);
    if (g_str_has_prefix(folded, start)) {
        g_hash_table_add(search->found, text_clean_line(word));
    }
}

/* A server that does not answer offers nothing. */
static void offer_column(search_t *search, const admin_target_t *target, const source_t *source)
{
    g_autoptr(admin_client_t) client = admin_client_connect_to(target, NULL);
    if (client == NULL) {
        return;
    }
    admin_client_set_patience(client, PATIENCE_MS);
    g_autoptr(arena_t) arena = arena_new();
    char *words[] = {(char *)source->command, NULL};
    const Warren__AdminReply *reply =
        admin_client_call(client, request_from_words(words, arena, NULL), arena, NULL);
    json_auto_t *body = reply != NULL ? readable_body(reply) : NULL;
    const json_t *rows = json_object_get(body, source->list);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *cell = json_object_get(json_array_get(rows, i), source->column);
        g_autofree char *word = json_is_string(cell) ? g_strdup(json_string_value(cell))
                                                     : json_dumps(cell, JSON_ENCODE_ANY);
        if (word != NULL) {
            offer(search, word);
        }
    }
}

static bool is_operand(const char *word)
{
    return g_ascii_isupper(word[0]);
}

/* `slot` is a word of a usage, such as "on|off". */
static bool fits(const char *slot, const char *typed)
{
    g_auto(GStrv) choices = g_strsplit(slot, "|", -1);
    for (char **choice = choices; *choice != NULL; choice++) {
        if (is_operand(*choice) || g_ascii_strcasecmp(*choice, typed) == 0) {
            return true;
        }
    }
    return false;
}

static void want_operand(search_t *search, const char *operand, const char *before)
{
    bool is_vague = g_str_equal(operand, "ID") || g_str_equal(operand, "NAME");
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        search->is_wanted[i] |= is_vague ? g_str_equal(before, SOURCES[i].after)
                                         : g_str_equal(operand, SOURCES[i].operand);
    }
}

static void offer_slot(search_t *search, const char *slot, const char *before)
{
    g_auto(GStrv) choices = g_strsplit(slot, "|", -1);
    for (char **choice = choices; *choice != NULL; choice++) {
        if (is_operand(*choice)) {
            want_operand(search, *choice, before);
        } else {
            offer(search, *choice);
        }
    }
}

/* Lays a part of a usage over the typed words from `at`. Returns the index of the word after it, or
 * 0 if it does not fit, or reaches the unfinished word and so makes its offers. */
static guint try_form(search_t *search, const char *form, guint at)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(form), "[]", ' '));
    g_auto(GStrv) slots = g_regex_split_simple(" +", bare, 0, 0);
    const char *before = "";
    for (char **slot = slots; *slot != NULL; slot++, at++) {
        if (at == search->last) {
            offer_slot(search, *slot, before);
            return 0;
        }
        if (!fits(*slot, search->typed[at])) {
            return 0;
        }
        before = *slot;
    }
    return at;
}

/* Options that start with a plain word, such as "[last N]", may come in any order. */
static void try_with_options(search_t *search, const char *form)
{
    g_auto(GStrv) parts = g_regex_split_simple(" \\[(?=[a-z-])", form, 0, 0);
    for (guint at = try_form(search, parts[0], 0); at > 0;) {
        guint next = 0;
        for (char **option = parts + 1; *option != NULL && next == 0; option++) {
            next = try_form(search, *option, at);
        }
        at = next;
    }
}

/* A bar between an operand and a plain word parts whole phrases: "set room ID|world KEY" has the
 * forms "set room ID" and "set world KEY". */
static void try_usage(search_t *search, const char *usage)
{
    g_auto(GStrv) phrases = g_regex_split_simple("(?<=[A-Z])\\|(?=[a-z]+[ |])", usage, 0, 0);
    try_with_options(search, phrases[0]);
    g_auto(GStrv) stem = g_regex_split_simple("[a-z]+ [A-Z_]+$", phrases[0], 0, 0);
    for (char **phrase = phrases + 1; *phrase != NULL; phrase++) {
        g_autofree char *form = g_strconcat(stem[0], *phrase, NULL);
        try_with_options(search, form);
    }
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *completion_find(const admin_target_t *target, const char *line)
{
    /* The split drops nothing at the end if there is a mark there. */
    g_autofree char *marked = g_strchug(g_strconcat(line, "$", NULL));
    g_auto(GStrv) typed = g_regex_split_simple("[ \\t]+", marked, G_REGEX_RAW, 0);
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    search_t search = {.typed = typed, .last = g_strv_length(typed) - 1, .found = found};
    typed[search.last][strlen(typed[search.last]) - 1] = '\0';

    g_auto(GStrv) usages = request_list_usages();
    for (char **usage = usages; *usage != NULL; usage++) {
        try_usage(&search, *usage);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_COMMANDS); i++) {
        try_form(&search, OWN_COMMANDS[i], 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SOURCES); i++) {
        if (search.is_wanted[i]) {
            offer_column(&search, target, &SOURCES[i]);
        }
    }

    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, found);
    for (void *word = NULL; g_hash_table_iter_next(&each, &word, NULL);) {
        g_ptr_array_add(words, g_strdup(word));
    }
    g_ptr_array_sort(words, compare_words);
    return words;
}
