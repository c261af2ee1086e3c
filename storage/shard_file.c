#include "storage/shard_file.h"

#include "messages/errors.h"
#include "storage/roster.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SQLITE_MAGIC "SQLite format 3"

enum {
    HEADER_BYTES = 100,
    APPLICATION_ID_OFFSET = 68,
    PRIVATE_MODE = 0600,
};

struct shard_lock {
    int descriptor;
};

static bool has_companion(const char *path, const char *suffix)
{
    /* SQLite keeps its other files beside the real one. */
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *companion = g_strconcat(real != NULL ? real : path, suffix, NULL);
    return g_file_test(companion, G_FILE_TEST_EXISTS);
}

/* A query would make SQLite recover the file and add its own beside it, so this reads raw bytes.
 * It uses SQLite's descriptor: closing one of our own would drop this process's locks. */
static bool check_header(sqlite3 *db, GError **error)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    uint8_t header[HEADER_BYTES];
    int status = file->pMethods->xRead(file, header, sizeof(header), 0);
    if (status != SQLITE_OK && status != SQLITE_IOERR_SHORT_READ) {
        return FAIL(error, "%s", sqlite3_errstr(status));
    }
    if (memcmp(header, SQLITE_MAGIC, sizeof(SQLITE_MAGIC)) != 0) {
        return FAIL(error, "not a Warren shard: it is not an SQLite database");
    }
    uint32_t application_id = 0;
    memcpy(&application_id, header + APPLICATION_ID_OFFSET, sizeof(application_id));
    if (GUINT32_FROM_BE(application_id) != SCHEMA_APPLICATION_ID) {
        return FAIL(error, "not a Warren shard: it is another program's SQLite database");
    }
    return true;
}

static bool check_version(sqlite3 *db, const schema_t *schema, GError **error)
{
    int64_t version = 0;
    if (!database_query_number(db, "PRAGMA user_version", &version, error)) {
        return false;
    }
    if (version > schema->version) {
        return FAIL(error,
                    "made by a newer Warren: its schema is version %" PRId64
                    ", and this build knows up to %u",
                    version, schema->version);
    }
    return version >= 1 || FAIL(error, "not a Warren shard: it has no schema version");
}

static bool read_identity(sqlite3 *db, arena_t *arena, store_identity_t *identity, GError **error)
{
    g_autoptr(sqlite3_stmt) query = database_prepare(
        db, "SELECT cluster, lineage, shard, epoch, batch, unstarted_backup FROM meta", error);
    if (query == NULL) {
        return false;
    }
    int status = sqlite3_step(query);
    if (status != SQLITE_ROW) {
        return status == SQLITE_DONE ? FAIL(error, "its meta table is empty")
                                     : database_failed(db, error);
    }
    identity->cluster = arena_strdup(arena, database_text(query, 0));
    identity->lineage = arena_strdup(arena, database_text(query, 1));
    identity->shard = (uint32_t)sqlite3_column_int64(query, 2);
    identity->epoch = (uint64_t)sqlite3_column_int64(query, 3);
    identity->batch = (uint64_t)sqlite3_column_int64(query, 4);
    identity->is_unstarted_backup = sqlite3_column_int(query, 5) != 0;
    identity->roster = roster_read(db, arena, error);
    return identity->roster != NULL;
}

/* SQLite would discard a log whose database has gone, or replay it into the new one. */
static bool check_nothing_is_left(const char *path, GError **error)
{
    static const char *const suffixes[] = {"-wal", "-journal"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (has_companion(path, suffixes[i])) {
            return FAIL(error,
                        "it is missing or empty, but its %s file is there: restore it, or remove "
                        "that file too",
                        suffixes[i]);
        }
    }
    return true;
}

bool shard_file_inspect(const char *path, const schema_t *schema, arena_t *arena,
                        shard_file_t *file, GError **error)
{
    *file = (shard_file_t){0};
    file->identity.roster = arena_alloc_raw(arena, sizeof(Warren__Roster));
    warren__roster__init(file->identity.roster);
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT ? check_nothing_is_left(path, error)
                               : FAIL(error, "%s", g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, "not a Warren shard: it is not a regular file");
    }
    if (status.st_size == 0) {
        return check_nothing_is_left(path, error);
    }

    /* An ordinary reader would make a log where there is none, and could not remove it. */
    database_access_t access =
        has_companion(path, "-wal") ? DATABASE_READ : DATABASE_READ_IMMUTABLE;
    g_autoptr(sqlite3) db = database_open(path, access, error);
    if (db == NULL || !check_header(db, error)) {
        return false;
    }
    sqlite3_busy_timeout(db, SHARD_FILE_WAIT_MS);
    if (!check_version(db, schema, error) || !read_identity(db, arena, &file->identity, error)) {
        return false;
    }
    file->db = g_steal_pointer(&db);
    return true;
}

static bool fill_draft(const char *draft, const schema_t *schema, const store_identity_t *identity,
                       GError **error)
{
    /* A draft that is cut short is thrown away, so it needs no journal on disk. */
    g_autofree char *settings = g_strdup_printf(
        "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL; PRAGMA application_id = %d",
        SCHEMA_APPLICATION_ID);
    g_autoptr(sqlite3) db = database_open(draft, DATABASE_WRITE, error);
    if (db == NULL || !database_execute(db, settings, error) ||
        !schema_migrate(schema, db, error)) {
        return false;
    }
    g_autoptr(sqlite3_stmt) insert = database_prepare(
        db, "INSERT INTO meta (cluster, lineage, shard) VALUES (?1, coalesce(?2, ?1), ?3)", error);
    if (insert == NULL) {
        return false;
    }
    database_bind_text(insert, 1, identity->cluster);
    database_bind_text(insert, 2, identity->lineage);
    sqlite3_bind_int64(insert, 3, identity->shard);
    return database_run(insert, error);
}

static bool rename_durably(const char *draft, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(error, "cannot open its folder: %s", g_strerror(errno));
    }
    bool ok = (rename(draft, path) == 0 && fsync(descriptor) == 0) ||
              FAIL(error, "cannot put it in place: %s", g_strerror(errno));
    close(descriptor);
    return ok;
}

char *shard_file_draft_path(const char *path)
{
    return g_strconcat(path, ".new", NULL);
}

int shard_file_open_draft(const char *draft, GError **error)
{
    int descriptor = open(draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_MODE);
    if (descriptor < 0) {
        error_set(error, "cannot create %s: %s", draft, g_strerror(errno));
    }
    return descriptor;
}

bool shard_file_create(const char *path, const schema_t *schema, const store_identity_t *identity,
                       GError **error)
{
    g_autofree char *draft = shard_file_draft_path(path);
    int descriptor = shard_file_open_draft(draft, error);
    if (descriptor < 0) {
        return false;
    }
    close(descriptor);
    if (!fill_draft(draft, schema, identity, error) || !rename_durably(draft, path, error)) {
        unlink(draft);
        return false;
    }
    return true;
}

static shard_lock_t *take_lock(const char *path, bool is_writer, GError **error)
{
    g_autofree char *lock_path = g_strconcat(path, ".lock", NULL);
    int descriptor =
        open(lock_path, O_CLOEXEC | (is_writer ? O_RDWR | O_CREAT : O_RDONLY), PRIVATE_MODE);
    if (descriptor < 0 && (is_writer || errno != ENOENT)) {
        error_set(error, "cannot open its lock file: %s", g_strerror(errno));
        return NULL;
    }
    if (descriptor >= 0 && flock(descriptor, LOCK_NB | (is_writer ? LOCK_EX : LOCK_SH)) != 0) {
        if (errno != EWOULDBLOCK) {
            error_set(error, "cannot lock it: %s", g_strerror(errno));
        } else if (is_writer) {
            error_set(error, "in use: another server, or an audit, has it locked");
        } else {
            error_set(error, "in use by a running server: stop the server first");
        }
        close(descriptor);
        return NULL;
    }
    shard_lock_t *lock = g_new(shard_lock_t, 1);
    lock->descriptor = descriptor;
    return lock;
}

shard_lock_t *shard_lock_for_writing(const char *path, GError **error)
{
    return take_lock(path, true, error);
}

shard_lock_t *shard_lock_for_reading(const char *path, GError **error)
{
    return take_lock(path, false, error);
}

bool shard_lock_is_held(const char *path)
{
    g_autofree char *lock_path = g_strconcat(path, ".lock", NULL);
    int descriptor = open(lock_path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool is_held = flock(descriptor, LOCK_NB | LOCK_EX) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return is_held;
}

void shard_lock_release(shard_lock_t *lock)
{
    if (lock != NULL && lock->descriptor >= 0) {
        close(lock->descriptor);
    }
    g_free(lock);
}
