/* The cluster's key: one CURVE key pair, held by every server and every operator. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    KEY_TEXT_BYTES = 41
};

typedef struct {
    char public_text[KEY_TEXT_BYTES];
    char secret_text[KEY_TEXT_BYTES];
} cluster_key_t;

/* Writes a new key, readable by its owner alone, as a ZeroMQ certificate. */
bool key_generate(const char *path, GError **error);

bool key_load(const char *path, cluster_key_t *key, GError **error);

/* These set up a socket before it binds or connects. A server also needs a guard. */
void key_secure_server(const cluster_key_t *key, void *socket);
void key_secure_client(const cluster_key_t *key, void *socket);

/* Turns away every client that lacks the key. CURVE alone would admit any that knows its public
 * half. A process has one guard, from before its first server socket until after its last. */
typedef struct key_guard key_guard_t;
key_guard_t *key_guard_start(const cluster_key_t *key);
void key_guard_stop(key_guard_t *guard);
