/* Resume tokens. Only their hashes are sent between processes or stored. */
#pragma once

#include <stdint.h>

enum {
    TOKEN_RANDOM_BYTES = 24,
    TOKEN_HASH_BYTES = 32,
};

/* The caller owns the text. */
char *token_from_random(const uint8_t random[TOKEN_RANDOM_BYTES]);

void token_hash(const char *token, uint8_t hash[TOKEN_HASH_BYTES]);
