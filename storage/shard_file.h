/* A shard's file from the outside: recognising it, locking it and making it. For storage/ only.
 * Errors leave it to the caller to name the file. */
#pragma once

#include "storage/schema.h"
#include "storage/store.h"

enum {
    /* How long opening a file waits for another program's lock. Commits never wait. */
    SHARD_FILE_WAIT_MS = 2000
};

typedef struct {
    sqlite3 *db;               /* Read-only. NULL if there is no file, or an empty one. */
    store_identity_t identity; /* With no `db`, zero but for an empty roster. */
} shard_file_t;

/* Opens the file for reading if it is Warren's and no newer than `schema`. It changes no data,
 * and makes no file beside one that is foreign or was closed cleanly. The caller closes
 * `file->db`; the identity's parts are in `arena`. */
bool shard_file_inspect(const char *path, const schema_t *schema, arena_t *arena,
                        shard_file_t *file, GError **error);

/* Makes the file, which appears whole or not at all. The caller holds the writer's lock. */
bool shard_file_create(const char *path, const schema_t *schema, const store_identity_t *identity,
                       GError **error);

/* Where the holder of the writer's lock makes a file that is not whole. The caller owns it. */
char *shard_file_draft_path(const char *path);

/* Makes an empty, private file there. Returns its descriptor, or -1. */
int shard_file_open_draft(const char *draft, GError **error);

/* A lock is held on a file of its own, so it outlasts connections and SQLite never sees it. */
typedef struct shard_lock shard_lock_t;

/* Keeps out all other holders. */
shard_lock_t *shard_lock_for_writing(const char *path, GError **error);

/* Keeps out writers. It makes no lock file, so it holds nothing where no server has ever run. */
shard_lock_t *shard_lock_for_reading(const char *path, GError **error);

bool shard_lock_is_held(const char *path);

void shard_lock_release(shard_lock_t *lock);
