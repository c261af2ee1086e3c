/* Lays a message's JSON form out as YAML. */
#include "messages/mapping.h"

#include <stdlib.h>
#include <string.h>

enum {
    INDENT = 2,
    ROW_COLUMNS_MAX = 100,
};

static void write_members(GString *out, json_t *object, size_t indent, bool starts_line);

/* Whether every YAML reader takes it, unquoted, for this text or for the number that it spells. */
static bool can_be_plain(const char *text, bool in_row)
{
    static const char *const reserved[] = {"null", "true", "false", "yes", "no", "on", "off"};
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++) {
        if (g_ascii_strcasecmp(text, reserved[i]) == 0) {
            return false;
        }
    }
    bool has_leading_zero = text[0] == '0' && text[1] != '\0';
    return g_ascii_isalnum(text[0]) && !has_leading_zero && !g_str_has_suffix(text, " ") &&
           strpbrk(text, in_row ? ":#\n\t,[]{}?" : ":#\n\t") == NULL;
}

static bool needs_escape(gunichar character)
{
    bool is_separator = character == 0x2028 || character == 0x2029;
    bool is_reserved = character == 0xfeff || character == 0xfffe || character == 0xffff;
    return (g_unichar_iscntrl(character) && character != '\n') || is_separator || is_reserved;
}

static bool has_escapes(const char *text)
{
    while (*text != '\0' && !needs_escape(g_utf8_get_char(text))) {
        text = g_utf8_next_char(text);
    }
    return *text != '\0';
}

static void write_string(GString *out, const char *text, bool in_row)
{
    if (can_be_plain(text, in_row) && !has_escapes(text)) {
        g_string_append(out, text);
        return;
    }
    g_string_append_c(out, '"');
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character == '"' || character == '\\' || character == '\n') {
            g_string_append_printf(out, "\\%c", character == '\n' ? 'n' : *text);
        } else if (needs_escape(character)) {
            g_string_append_printf(out, "\\u%04x", character);
        } else {
            g_string_append_unichar(out, character);
        }
    }
    g_string_append_c(out, '"');
}

static bool is_empty_list(const json_t *json)
{
    return json_is_array(json) && json_array_size(json) == 0;
}

/* Writes any value on one line. */
static void write_inline(GString *out, json_t *json, bool in_row)
{
    const char *key = NULL;
    const char *separator = "";
    json_t *child = NULL;
    if (json_is_string(json)) {
        write_string(out, json_string_value(json), in_row);
    } else if (json_is_array(json)) {
        g_string_append_c(out, '[');
        for (size_t i = 0; i < json_array_size(json); i++) {
            g_string_append(out, i > 0 ? ", " : "");
            write_inline(out, json_array_get(json, i), true);
        }
        g_string_append_c(out, ']');
    } else if (json_is_object(json)) {
        g_string_append_c(out, '{');
        json_object_foreach(json, key, child)
        {
            if (!is_empty_list(child)) {
                g_string_append_printf(out, "%s%s: ", separator, key);
                write_inline(out, child, true);
                separator = ", ";
            }
        }
        g_string_append_c(out, '}');
    } else {
        char *text = json_dumps(json, JSON_ENCODE_ANY);
        g_string_append(out, text);
        free(text);
    }
}

/* Writes a list or an object as one line, if that is short and hides no line break or record. */
static bool try_row(GString *out, json_t *json, size_t column)
{
    g_autoptr(GString) row = g_string_new(NULL);
    write_inline(row, json, false);
    bool is_bare = strcmp(row->str, "{}") == 0;
    if (!is_bare && (column + 1 + row->len > ROW_COLUMNS_MAX || strstr(row->str, "\\n") != NULL ||
                     strstr(row->str, "[{") != NULL)) {
        return false;
    }
    g_string_append_printf(out, " %s\n", row->str);
    return true;
}

/* Blanks at the end of a line stay in quotes, where an editor cannot strip them unseen. */
static bool can_be_block(const char *text)
{
    return strchr(text, '\n') != NULL && text[0] != '\n' && !has_escapes(text) &&
           strstr(text, " \n") == NULL && !g_str_has_suffix(text, " ") &&
           !g_str_has_suffix(text, "\n\n");
}

static void write_block(GString *out, const char *text, size_t indent)
{
    g_string_append_printf(out, " |%s%s\n", text[0] == ' ' ? "2" : "",
                           g_str_has_suffix(text, "\n") ? "" : "-");
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        g_string_append_printf(out, "%*s%.*s\n", length > 0 ? (int)indent : 0, "", (int)length,
                               text);
        text += length + (text[length] == '\n');
    }
}

/* Continues a line that ends, at `column`, in a key's colon or a list's dash. What does not fit
 * there goes below, at `indent`. */
static void write_value(GString *out, json_t *json, size_t column, size_t indent, bool after_dash)
{
    if (json_is_string(json) && can_be_block(json_string_value(json))) {
        write_block(out, json_string_value(json), indent);
    } else if (!json_is_array(json) && !json_is_object(json)) {
        g_string_append_c(out, ' ');
        write_inline(out, json, false);
        g_string_append_c(out, '\n');
    } else if (try_row(out, json, column)) {
        return;
    } else if (json_is_object(json)) {
        g_string_append_c(out, after_dash ? ' ' : '\n');
        write_members(out, json, indent, !after_dash);
    } else {
        for (size_t i = 0; i < json_array_size(json); i++) {
            bool on_fresh_line = i == 0 || indent == INDENT;
            g_string_append_printf(out, "%s%*s-", on_fresh_line ? "\n" : "", (int)indent, "");
            write_value(out, json_array_get(json, i), indent + 1, indent + INDENT, true);
        }
    }
}

static void write_members(GString *out, json_t *object, size_t indent, bool starts_line)
{
    const char *key = NULL;
    json_t *child = NULL;
    json_object_foreach(object, key, child)
    {
        if (is_empty_list(child)) {
            continue;
        }
        const char *gap = indent == 0 && out->len > 0 ? "\n" : "";
        g_string_append_printf(out, "%s%*s%s:", gap, starts_line ? (int)indent : 0, "", key);
        write_value(out, child, indent + strlen(key) + 1, indent + INDENT, false);
        starts_line = true;
    }
}

char *mapping_to_yaml(const ProtobufCMessage *message)
{
    json_t *json = mapping_to_json(message);
    GString *out = g_string_new(NULL);
    write_members(out, json, 0, true);
    json_decref(json);
    return g_string_free(out, false);
}
