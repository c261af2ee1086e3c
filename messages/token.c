#include "messages/token.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

char *token_from_random(const uint8_t random[TOKEN_RANDOM_BYTES])
{
    size_t size = 2 * TOKEN_RANDOM_BYTES + 1;
    return sodium_bin2hex(g_malloc(size), size, random, TOKEN_RANDOM_BYTES);
}

void token_hash(const char *token, uint8_t hash[TOKEN_HASH_BYTES])
{
    crypto_hash_sha256(hash, (const uint8_t *)token, strlen(token));
}
