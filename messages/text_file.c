#include "messages/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool read_bytes(const char *path, GString *bytes, place_t place, problems_t *problems)
{
    const size_t bytes_max = (size_t)TEXT_FILE_MIB_MAX << 20;
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        problems_add(problems, place, "cannot be read: %s", g_strerror(errno));
        return false;
    }
    char block[BUFSIZ];
    size_t size = 0;
    while (bytes->len <= bytes_max && (size = fread(block, 1, sizeof(block), file)) > 0) {
        g_string_append_len(bytes, block, (gssize)size);
    }
    bool failed = ferror(file) != 0;
    if (failed) {
        problems_add(problems, place, "cannot be read: %s", g_strerror(errno));
    } else if (bytes->len > bytes_max) {
        place.line = 1;
        problems_add(problems, place, "is larger than %d MiB; split it into several files",
                     TEXT_FILE_MIB_MAX);
    }
    fclose(file);
    return !failed && bytes->len <= bytes_max;
}

static void report_bad_byte(const GString *bytes, size_t offset, encoding_t encoding, place_t place,
                            problems_t *problems)
{
    place.line = 1;
    for (size_t i = 0; i < offset; i++) {
        place.line += bytes->str[i] == '\n';
    }
    bool has_nul = strlen(bytes->str) < bytes->len;
    problems_add(problems, place, "byte 0x%02X is not %s text (is the file %s?); %s",
                 (unsigned char)bytes->str[offset], encoding.name != NULL ? encoding.name : "UTF-8",
                 has_nul ? "UTF-16" : "Latin-1 or Windows-1252", encoding.advice);
}

static bool decode(GString *text, encoding_t encoding, place_t place, problems_t *problems)
{
    if (encoding.name != NULL) {
        gsize read = 0;
        gsize size = 0;
        g_autofree char *converted =
            g_convert(text->str, (gssize)text->len, "UTF-8", encoding.name, &read, &size, NULL);
        if (converted == NULL || read < text->len) {
            report_bad_byte(text, read, encoding, place, problems);
            return false;
        }
        g_string_truncate(text, 0);
        g_string_append_len(text, converted, (gssize)size);
    }
    const char *end = NULL;
    if (!g_utf8_validate_len(text->str, text->len, &end)) {
        report_bad_byte(text, (size_t)(end - text->str), encoding, place, problems);
        return false;
    }
    return true;
}

static void unify_line_ends(GString *text)
{
    if (strchr(text->str, '\n') == NULL) {
        g_strdelimit(text->str, "\r", '\n');
    }
    size_t kept = 0;
    for (size_t i = 0; i < text->len; i++) {
        if (text->str[i] != '\r') {
            text->str[kept++] = text->str[i];
        }
    }
    g_string_truncate(text, kept);
}

GString *text_file_read(const char *path, encoding_t encoding, problems_t *problems)
{
    place_t place = {problems_keep_path(problems, path), 0};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!read_bytes(path, text, place, problems) || !decode(text, encoding, place, problems)) {
        return NULL;
    }
    if (g_str_has_prefix(text->str, BYTE_ORDER_MARK)) {
        g_string_erase(text, 0, sizeof(BYTE_ORDER_MARK) - 1);
    }
    unify_line_ends(text);
    return g_steal_pointer(&text);
}
