#include "messages/problems.h"

#include "messages/errors.h"

#include <string.h>

enum {
    /* Sound files are asked for few origins, and an index costs more than this many scans. */
    SCANS_MAX = 16
};

typedef struct {
    place_t place;
    const char *message;
} problem_t;

typedef struct {
    const void *value;
    const char *file;
    uint32_t line;
    bool sound;
} origin_t;

struct problems {
    GStringChunk *texts;
    GArray *list;
    GArray *origins;
    GHashTable *positions; /* Value to position in `origins`, plus one. Filled only on demand. */
    guint indexed;
    guint scans;
};

problems_t *problems_new(void)
{
    problems_t *problems = g_new0(problems_t, 1);
    problems->texts = g_string_chunk_new(4096);
    problems->list = g_array_new(false, false, sizeof(problem_t));
    problems->origins = g_array_new(false, false, sizeof(origin_t));
    problems->positions = g_hash_table_new(NULL, NULL);
    return problems;
}

void problems_free(problems_t *problems)
{
    if (problems != NULL) {
        g_string_chunk_free(problems->texts);
        g_array_unref(problems->list);
        g_array_unref(problems->origins);
        g_hash_table_unref(problems->positions);
        g_free(problems);
    }
}

char *problems_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n') {
            g_string_append(shown, "\\n");
        } else if (g_unichar_iscntrl(character)) {
            g_string_append_printf(shown, "\\x%02x", character);
        } else {
            g_string_append_unichar(shown, character);
        }
    }
    return g_string_free(shown, false);
}

static const char *keep_printable(problems_t *problems, const char *text)
{
    g_autofree char *shown = problems_printable(text);
    return g_string_chunk_insert(problems->texts, shown);
}

const char *problems_keep_path(problems_t *problems, const char *path)
{
    return keep_printable(problems, path);
}

G_GNUC_PRINTF(3, 0)
static void add(problems_t *problems, place_t place, const char *format, va_list arguments)
{
    if (problems->list->len > PROBLEMS_MAX) {
        return;
    }
    g_autofree char *message = problems->list->len < PROBLEMS_MAX
                                   ? g_strdup_vprintf(format, arguments)
                                   : g_strdup_printf("stopped after %d problems", PROBLEMS_MAX);
    problem_t problem = {place, keep_printable(problems, message)};
    g_array_append_val(problems->list, problem);
}

void problems_add(problems_t *problems, place_t place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(problems, place, format, arguments);
    va_end(arguments);
}

void problems_set_origin(problems_t *problems, const void *value, place_t place, bool sound)
{
    origin_t origin = {value, place.file, place.line, sound};
    g_array_append_val(problems->origins, origin);
}

static origin_t *scan_origins(const problems_t *problems, const void *value)
{
    for (guint i = problems->origins->len; i-- > 0;) {
        origin_t *origin = &g_array_index(problems->origins, origin_t, i);
        if (origin->value == value) {
            return origin;
        }
    }
    return NULL;
}

static origin_t *find_origin(problems_t *problems, const void *value)
{
    if (problems->scans < SCANS_MAX) {
        problems->scans++;
        return scan_origins(problems, value);
    }
    while (problems->indexed < problems->origins->len) {
        const origin_t *next = &g_array_index(problems->origins, origin_t, problems->indexed++);
        g_hash_table_insert(problems->positions, (void *)next->value,
                            GUINT_TO_POINTER(problems->indexed));
    }
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(problems->positions, value));
    return position > 0 ? &g_array_index(problems->origins, origin_t, position - 1) : NULL;
}

place_t problems_origin(problems_t *problems, const void *value)
{
    const origin_t *origin = find_origin(problems, value);
    return origin != NULL ? (place_t){origin->file, origin->line} : (place_t){"(default)", 0};
}

bool problems_is_sound(problems_t *problems, const void *value)
{
    const origin_t *origin = problems->list->len > 0 ? find_origin(problems, value) : NULL;
    return origin == NULL || origin->sound;
}

void problems_add_at(problems_t *problems, const void *value, const char *format, ...)
{
    if (!problems_is_sound(problems, value)) {
        return;
    }
    place_t place = problems_origin(problems, value);
    va_list arguments;
    va_start(arguments, format);
    add(problems, place, format, arguments);
    va_end(arguments);
    problems_set_origin(problems, value, place, false);
}

size_t problems_count(const problems_t *problems)
{
    return problems->list->len;
}

static int compare_places(const void *a, const void *b)
{
    const place_t *first = &((const problem_t *)a)->place;
    const place_t *second = &((const problem_t *)b)->place;
    int order = strcmp(first->file, second->file);
    return order != 0 ? order : (first->line > second->line) - (first->line < second->line);
}

static const problem_t *sort(problems_t *problems)
{
    g_array_sort(problems->list, compare_places);
    return (const problem_t *)(void *)problems->list->data;
}

json_t *problems_to_json(problems_t *problems)
{
    const problem_t *sorted = sort(problems);
    json_t *list = json_array();
    for (size_t i = 0; i < problems->list->len; i++) {
        json_array_append_new(list, json_pack("{ss sI ss}", "file", sorted[i].place.file, "line",
                                              (json_int_t)sorted[i].place.line, "message",
                                              sorted[i].message));
    }
    return list;
}

bool problems_none(problems_t *problems, GError **error)
{
    if (problems->list->len == 0) {
        return true;
    }
    const problem_t *sorted = sort(problems);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < problems->list->len; i++) {
        g_string_append_printf(text, "%s%s:", i > 0 ? "\n" : "", sorted[i].place.file);
        if (sorted[i].place.line > 0) {
            g_string_append_printf(text, "%u:", sorted[i].place.line);
        }
        g_string_append_printf(text, " %s", sorted[i].message);
    }
    return FAIL(error, "%s", text->str);
}
