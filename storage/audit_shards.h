/* The files that an audit reads. */
#pragma once

#include "storage/row_reader.h"
#include "storage/shard_file.h"

typedef struct {
    char *path;
    shard_lock_t *lock;
    shard_file_t file;
    row_reader_t *reader;
    GHashTable
        *superseded; /* The set of actors whose rows here do not count, as they have moved. */
} audit_shard_t;

/* Every shard of one world, locked and open for reading, as an array of audit_shard_t by shard
 * number. It borrows `arena`. NULL if a shard is missing, doubled, foreign or in use. */
GPtrArray *audit_shards_open(const char *const *folders, arena_t *arena, GError **error);
