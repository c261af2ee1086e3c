/* One shard's SQLite file. docs/storage.md describes its tables.
 *
 * Threads: a store belongs to one thread at a time. */
#pragma once

#include "messages/arena.h"
#include "messages/bus.pb-c.h"
#include "messages/stored.pb-c.h"
#include "storage/schema.h"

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

/* What store_open fixes for itself. */
typedef struct {
    const schema_t *schema;
    /* A log that cannot be emptied, as while a reader stays open, stops commits at this size. */
    int log_pages_max;
} store_options_t;

store_t *store_open_with(const char *path, const store_identity_t *identity,
                         const store_options_t *options, GError **error);

/* Makes the writes durable, in order and as one transaction with the next batch number.
 * After a failure nobody knows whether they took effect: the next call must pass the same
 * writes, and applies them only if they did not. Reads go on working meanwhile. */
bool store_commit(store_t *store, const Warren__ActorWrite *writes, size_t count, GError **error);

/* All of an actor's rows, in `arena`. NULL if any of them cannot be read. */
Warren__Rows *store_load(store_t *store, const char *actor, arena_t *arena, GError **error);

/* Sets `*actor` to the address, in `arena`, of the actor that has the entity, or to NULL. */
bool store_find(store_t *store, const char *entity, arena_t *arena, char **actor, GError **error);

/* The addresses of all actors that have ever written, or of those with unacknowledged mail.
 * The caller owns the array of strings. */
GPtrArray *store_list_actors(store_t *store, GError **error);
GPtrArray *store_list_senders(store_t *store, GError **error);
