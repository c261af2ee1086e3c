/* One shard's SQLite file. docs/storage.md describes its tables.
 *
 * Threads: a store belongs to one thread at a time. */
#pragma once

#include "messages/arena.h"
#include "messages/stored.pb-c.h"

#include <stdbool.h>

typedef struct store store_t;

/* Which file this is meant to be. */
typedef struct {
    const char *cluster;
    uint32_t shard;
    uint32_t shard_count; /* The most shards that the cluster has had. */
} store_identity_t;

/* "DIR/shard-N.db". The caller owns it. */
char *store_path(const char *folder, uint32_t shard);

/* Reads an existing file's identity without changing the file. `identity->cluster` is in
 * `arena`. It is NULL if there is no file, or if its creation never finished. */
bool store_identify(const char *path, arena_t *arena, store_identity_t *identity, GError **error);

/* Opens the file for writing, creating or migrating it as needed, and locks it. A file that is
 * newer, not Warren's, locked, or another shard's or cluster's is refused untouched. */
store_t *store_open(const char *path, const store_identity_t *identity, GError **error);
void store_close(store_t *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store_t, store_close)

/* The addresses of all actors that have ever written, or of those with unacknowledged mail.
 * The caller owns the array of strings. */
GPtrArray *store_list_actors(store_t *store, GError **error);
GPtrArray *store_list_senders(store_t *store, GError **error);
