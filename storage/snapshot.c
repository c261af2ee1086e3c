#include "storage/snapshot.h"

#include "messages/errors.h"
#include "storage/roster.h"
#include "storage/shard_file.h"

#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    PAGES_PER_SLICE = 64,
    CHUNK_BYTES = 512 * 1024,
    /* Beyond the copy, so that a backup is not what fills a live shard's disk. */
    SPARE_BYTES = 32 * 1024 * 1024,
};

struct snapshot {
    char *path;
    arena_t *arena;
    Warren__Roster *roster;
    uint64_t size;
    sqlite3 *source; /* NULL once the copy is whole. */
    sqlite3 *target;
    sqlite3_backup *progress;
    int copy; /* The target's file, or -1. */
};

static void stop_copying(snapshot_t *snapshot)
{
    g_clear_pointer(&snapshot->progress, sqlite3_backup_finish);
    g_clear_pointer(&snapshot->target, sqlite3_close);
    g_clear_pointer(&snapshot->source, sqlite3_close);
}

void snapshot_free(snapshot_t *snapshot)
{
    if (snapshot == NULL) {
        return;
    }
    stop_copying(snapshot);
    if (snapshot->copy >= 0) {
        close(snapshot->copy);
    }
    arena_free(snapshot->arena);
    g_free(snapshot->path);
    g_free(snapshot);
}

static bool begin_reading(snapshot_t *snapshot, GError **error)
{
    static const char SIZE[] =
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    snapshot->source = database_open(snapshot->path, DATABASE_READ, error);
    if (snapshot->source == NULL || !database_execute(snapshot->source, "BEGIN", error)) {
        return false;
    }
    /* The first read fixes what the transaction sees. */
    snapshot->roster = roster_read(snapshot->source, snapshot->arena, error);
    int64_t size = 0;
    if (snapshot->roster == NULL || !database_query_number(snapshot->source, SIZE, &size, error)) {
        return false;
    }
    snapshot->size = (uint64_t)size;
    return true;
}

snapshot_t *snapshot_take(const store_t *store, GError **error)
{
    snapshot_t *snapshot = g_new(snapshot_t, 1);
    *snapshot = (snapshot_t){.path = g_strdup(store_file(store)), .arena = arena_new(), .copy = -1};
    if (!begin_reading(snapshot, error)) {
        g_clear_pointer(&snapshot, snapshot_free);
    }
    return snapshot;
}

Warren__Roster *snapshot_roster(const snapshot_t *snapshot)
{
    return snapshot->roster;
}

static bool open_target(snapshot_t *snapshot, GError **error)
{
    g_autofree char *draft = shard_file_draft_path(snapshot->path);
    snapshot->copy = shard_file_open_draft(draft, error);
    if (snapshot->copy < 0) {
        return false;
    }
    snapshot->target = database_open(draft, DATABASE_WRITE, error);
    unlink(draft);
    if (snapshot->target == NULL ||
        !database_execute(snapshot->target, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF",
                          error)) {
        return false;
    }
    snapshot->progress = sqlite3_backup_init(snapshot->target, "main", snapshot->source, "main");
    return snapshot->progress != NULL || database_failed(snapshot->target, error);
}

/* It is asked at each slice, as other shards may be filling the same disk. */
static bool check_room(const snapshot_t *snapshot, GError **error)
{
    struct statvfs disk;
    off_t written = lseek(snapshot->copy, 0, SEEK_END);
    if (written < 0 || fstatvfs(snapshot->copy, &disk) != 0) {
        return FAIL(error, "%s", g_strerror(errno));
    }
    uint64_t needed = snapshot->size - MIN(snapshot->size, (uint64_t)written) + SPARE_BYTES;
    if ((uint64_t)disk.f_bavail * disk.f_frsize < needed) {
        g_autofree char *size = g_format_size(snapshot->size + SPARE_BYTES);
        return FAIL(error, "its disk needs %s free", size);
    }
    return true;
}

bool snapshot_copy_slice(snapshot_t *snapshot, GError **error)
{
    if ((snapshot->progress == NULL && !open_target(snapshot, error)) ||
        !check_room(snapshot, error)) {
        return false;
    }
    int status = sqlite3_backup_step(snapshot->progress, PAGES_PER_SLICE);
    if (status == SQLITE_DONE) {
        stop_copying(snapshot);
    }
    return status == SQLITE_OK || status == SQLITE_DONE ||
           FAIL(error, "%s", sqlite3_errstr(status));
}

bool snapshot_is_copied(const snapshot_t *snapshot)
{
    return snapshot->source == NULL;
}

uint64_t snapshot_size(const snapshot_t *snapshot)
{
    return snapshot->size;
}

bool snapshot_read(const snapshot_t *snapshot, uint64_t offset, arena_t *arena,
                   ProtobufCBinaryData *chunk, GError **error)
{
    chunk->data = arena_alloc_raw(arena, CHUNK_BYTES);
    ssize_t size =
        pread(snapshot->copy, chunk->data, CHUNK_BYTES, (off_t)MIN(offset, snapshot->size));
    chunk->len = (size_t)MAX(size, 0);
    return size >= 0 || FAIL(error, "%s", g_strerror(errno));
}

bool snapshot_stamp(const char *path, const char *cluster, const Warren__Roster *roster,
                    GError **error)
{
    /* The exclusive lock lets it leave WAL mode on a file system that has no shared memory. */
    static const char BEGIN[] = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE;"
                                "PRAGMA synchronous = FULL; BEGIN IMMEDIATE";
    g_autoptr(sqlite3) db = database_open(path, DATABASE_WRITE, error);
    if (db == NULL || !database_execute(db, BEGIN, error)) {
        return false;
    }
    g_autoptr(sqlite3_stmt) update =
        database_prepare(db, "UPDATE meta SET cluster = ?, unstarted_backup = 1", error);
    if (update == NULL) {
        return false;
    }
    database_bind_text(update, 1, cluster);
    return database_run(update, error) && roster_replace(db, roster, error) &&
           database_execute(db, "COMMIT", error);
}
