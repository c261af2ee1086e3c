#include "tests/fuzz/properties.h"

#include "messages/codec.h"
#include "messages/mapping.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

void assert_harmless(const char *text, size_t size, const char *allowed)
{
    cr_assert(g_utf8_validate_len(text, size, NULL), "not UTF-8: %s", g_strescape(text, NULL));
    for (const char *at = text; at < text + size; at = g_utf8_next_char(at)) {
        cr_assert(!g_unichar_iscntrl(g_utf8_get_char(at)) || strchr(allowed, *at) != NULL,
                  "U+%04X in: %s", g_utf8_get_char(at), g_strescape(text, NULL));
    }
}

void assert_json_harmless(json_t *json)
{
    if (json_is_string(json)) {
        assert_harmless(json_string_value(json), json_string_length(json), "\n\t");
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        assert_json_harmless(json_array_get(json, i));
    }
    for (void *at = json_object_iter(json); at != NULL; at = json_object_iter_next(json, at)) {
        assert_json_harmless(json_object_iter_value(at));
    }
}

/* The end of a file counts as a line of its own. */
static json_int_t count_lines(const char *path)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(path, &text, &size, NULL), "%s has no lines", path);
    json_int_t lines = 2;
    for (gsize i = 0; i < size; i++) {
        lines += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    }
    return lines;
}

static bool contains_any(const char *text, const char *const *phrases)
{
    while (*phrases != NULL && strstr(text, *phrases) == NULL) {
        phrases++;
    }
    return *phrases != NULL;
}

void assert_problems_located(problems_t *problems, const char *folder,
                             const char *const *whole_file_phrases)
{
    g_autoptr(json_t) list = problems_to_json(problems);
    cr_assert_eq(json_array_size(list), problems_count(problems));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *problem = json_array_get(list, i);
        const char *file = json_string_value(json_object_get(problem, "file"));
        const char *message = json_string_value(json_object_get(problem, "message"));
        json_int_t line = json_count(problem, "line");
        assert_harmless(message, strlen(message), "");
        cr_assert(message[0] != '\0' && g_str_has_prefix(file, folder), "%s: %s", file, message);
        cr_assert(line > 0 ? line <= count_lines(file) : contains_any(message, whole_file_phrases),
                  "%s:%lld: %s", file, line, message);
    }
}

static char *dump(const ProtobufCMessage *message)
{
    g_autoptr(json_t) json = mapping_to_json(message);
    return json_dumps(json, JSON_ENSURE_ASCII);
}

void assert_same_message(const ProtobufCMessage *left, const ProtobufCMessage *right)
{
    g_autoptr(GByteArray) left_bytes = g_byte_array_new();
    g_autoptr(GByteArray) right_bytes = g_byte_array_new();
    codec_pack(left_bytes, left);
    codec_pack(right_bytes, right);
    cr_assert(left_bytes->len == right_bytes->len &&
                  (left_bytes->len == 0 ||
                   memcmp(left_bytes->data, right_bytes->data, left_bytes->len) == 0),
              "these differ:\n%s\n%s", dump(left), dump(right));
}
