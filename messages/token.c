#include "messages/token.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#define PASSWORD_HASH_PREFIX "$random$"

enum {
    PASSWORD_LETTERS = 20,
    PASSWORD_GROUP = 5,
};

char *token_from_random(const uint8_t random[TOKEN_RANDOM_BYTES])
{
    size_t size = 2 * TOKEN_RANDOM_BYTES + 1;
    return sodium_bin2hex(g_malloc(size), size, random, TOKEN_RANDOM_BYTES);
}

void token_hash(const char *token, uint8_t hash[TOKEN_HASH_BYTES])
{
    crypto_hash_sha256(hash, (const uint8_t *)token, strlen(token));
}

char *token_password_from_random(const uint8_t random[TOKEN_RANDOM_BYTES])
{
    static const char letters[] = "abcdefghijkmnpqrstuvwxyz23456789"; /* 32, and none alike. */
    GString *password = g_string_new(NULL);
    for (size_t i = 0; i < PASSWORD_LETTERS; i++) {
        if (i > 0 && i % PASSWORD_GROUP == 0) {
            g_string_append_c(password, '-');
        }
        g_string_append_c(password, letters[random[i] % (sizeof(letters) - 1)]);
    }
    return g_string_free(password, false);
}

char *token_password_hash(const char *password)
{
    uint8_t hash[TOKEN_HASH_BYTES];
    token_hash(password, hash);
    char hex[2 * TOKEN_HASH_BYTES + 1];
    sodium_bin2hex(hex, sizeof(hex), hash, sizeof(hash));
    return g_strconcat(PASSWORD_HASH_PREFIX, hex, NULL);
}

bool token_is_password_hash(const char *hash)
{
    return g_str_has_prefix(hash, PASSWORD_HASH_PREFIX);
}
