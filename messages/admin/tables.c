#include "messages/admin/tables.h"

#include "messages/text.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static bool is_time(const char *key)
{
    return g_str_has_suffix(key, "_at_ms") || g_str_has_suffix(key, "_until_ms");
}

static char *format_label(const char *key)
{
    const char *suffix = g_str_has_suffix(key, "_at_ms") ? "_at_ms" : "_ms";
    size_t length = strlen(key) - (is_time(key) ? strlen(suffix) : 0);
    return g_strdelimit(g_strndup(key, length), "_", ' ');
}

static bool is_word_list(const json_t *value)
{
    return json_is_string(json_array_get(value, 0));
}

static char *format_words(const json_t *words)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(words); i++) {
        g_string_append_printf(line, "%s%s", i > 0 ? ", " : "",
                               json_string_value(json_array_get(words, i)));
    }
    return text_clean_line(line->len > 0 ? line->str : "-");
}

/* `value` may be NULL. */
static char *format_value(const char *key, const json_t *value)
{
    if (json_is_string(value)) {
        return text_clean_line(json_string_value(value));
    }
    if (json_is_integer(value) && is_time(key)) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(json_integer_value(value) / 1000);
        return time != NULL ? g_date_time_format(time, "%F %T UTC") : g_strdup("-");
    }
    if (json_is_array(value)) {
        return format_words(value);
    }
    if (json_is_boolean(value)) {
        return g_strdup(json_is_true(value) ? "yes" : "no");
    }
    return value != NULL ? json_dumps(value, JSON_ENCODE_ANY) : g_strdup("-");
}

static int width_of(const char *text)
{
    return (int)g_utf8_strlen(text, -1);
}

/* An object with every key that any row has, in the order first seen. The caller owns it. */
static json_t *columns_of(const json_t *rows)
{
    json_t *columns = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_object_update_missing(columns, json_array_get(rows, i));
    }
    return columns;
}

static void append_cells(GString *out, const GPtrArray *cells, size_t columns)
{
    g_autofree int *widths = g_new0(int, columns);
    for (guint i = 0; i < cells->len; i++) {
        widths[i % columns] = MAX(widths[i % columns], width_of(cells->pdata[i]));
    }
    for (guint i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i];
        if (i % columns == columns - 1) {
            g_string_append_printf(out, "%s\n", cell);
        } else {
            g_string_append_printf(out, "%s%*s", cell, widths[i % columns] - width_of(cell) + 2,
                                   "");
        }
    }
}

static void append_table(GString *out, const char *title, const json_t *rows)
{
    json_t *columns = columns_of(rows);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (void *column = json_object_iter(columns); column != NULL;
         column = json_object_iter_next(columns, column)) {
        g_autofree char *label = format_label(json_object_iter_key(column));
        g_ptr_array_add(cells, g_ascii_strup(label, -1));
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        for (void *column = json_object_iter(columns); column != NULL;
             column = json_object_iter_next(columns, column)) {
            const char *key = json_object_iter_key(column);
            g_ptr_array_add(cells,
                            format_value(key, json_object_get(json_array_get(rows, i), key)));
        }
    }
    if (cells->len > 0) {
        g_string_append_printf(out, "\n%s:\n", title);
        append_cells(out, cells, json_object_size(columns));
    }
    json_decref(columns);
}

char *tables_format(json_t *object)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (void *field = json_object_iter(object); field != NULL;
         field = json_object_iter_next(object, field)) {
        const char *key = json_object_iter_key(field);
        const json_t *value = json_object_iter_value(field);
        if (!json_is_array(value) || is_word_list(value)) {
            g_ptr_array_add(cells, format_label(key));
            g_ptr_array_add(cells, format_value(key, value));
        }
    }
    append_cells(out, cells, 2);
    for (void *field = json_object_iter(object); field != NULL;
         field = json_object_iter_next(object, field)) {
        if (json_is_array(json_object_iter_value(field))) {
            append_table(out, json_object_iter_key(field), json_object_iter_value(field));
        }
    }
    return g_string_free(out, false);
}
