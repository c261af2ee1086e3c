#include "messages/image_path.h"

#include <glib.h>
#include <string.h>

#define FOLDER "/art/"

enum {
    HASH_DIGITS = 32,
    ANY_BYTE = '?',
};

/* SVG is left out, as it can hold scripts. */
static const struct {
    const char *extension;
    const char *signature;
} formats[] = {
    {".png", "\x89PNG\r\n\x1a\n"},
    {".jpg", "\xff\xd8\xff"},
    {".webp", "RIFF????WEBP"},
    {".gif", "GIF8?a"},
};

static bool starts_with(const char *bytes, size_t size, const char *signature)
{
    for (size_t i = 0; signature[i] != '\0'; i++) {
        if (i == size || (signature[i] != ANY_BYTE && signature[i] != bytes[i])) {
            return false;
        }
    }
    return true;
}

char *image_path_of(const void *bytes, size_t size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (starts_with(bytes, size, formats[i].signature)) {
            g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, size);
            return g_strdup_printf(FOLDER "%.*s%s", HASH_DIGITS, hash, formats[i].extension);
        }
    }
    return NULL;
}

bool image_path_is_valid(const char *path)
{
    if (!g_str_has_prefix(path, FOLDER)) {
        return false;
    }
    const char *name = path + strlen(FOLDER);
    if (strspn(name, "0123456789abcdef") != HASH_DIGITS) {
        return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (strcmp(name + HASH_DIGITS, formats[i].extension) == 0) {
            return true;
        }
    }
    return false;
}
