/* Resume tokens, and the passwords that a reset makes. Only their hashes are sent between processes
 * or stored. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    TOKEN_RANDOM_BYTES = 24,
    TOKEN_HASH_BYTES = 32,
};

/* The caller owns the text. */
char *token_from_random(const uint8_t random[TOKEN_RANDOM_BYTES]);

void token_hash(const char *token, uint8_t hash[TOKEN_HASH_BYTES]);

/* A password of 100 random bits cannot be guessed, so it needs no slow hash. The caller owns
 * both texts. */
char *token_password_from_random(const uint8_t random[TOKEN_RANDOM_BYTES]);
char *token_password_hash(const char *password);

/* Whether an account's password hash is of that kind. */
bool token_is_password_hash(const char *hash);
