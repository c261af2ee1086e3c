#include "storage/store.h"

#include "messages/errors.h"
#include "storage/alarm_reader.h"
#include "storage/ledger_reader.h"
#include "storage/mail_reader.h"
#include "storage/printable.h"
#include "storage/roster.h"
#include "storage/row_reader.h"
#include "storage/row_writer.h"
#include "storage/shard_file.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Pages are 4 KiB. */
    LOG_PAGES_LONG = 1024,
    LOG_PAGES_OVERDUE = 4096,
    LOG_PAGES_MAX = 256 * 1024,
};

static const char SETTINGS[] = "PRAGMA synchronous = FULL;"
                               "PRAGMA journal_size_limit = 33554432;"
                               "PRAGMA cache_size = -16384;"
                               "PRAGMA secure_delete = FAST;"
                               "PRAGMA temp_store = MEMORY;";

typedef enum {
    BEGIN,
    SET_BATCH,
    COMMIT,
    FIND,
    STATEMENT_COUNT,
} statement_t;

static const char *const SQL[STATEMENT_COUNT] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [SET_BATCH] = "UPDATE meta SET batch = ?",
    [COMMIT] = "COMMIT",
    [FIND] = ("SELECT actor FROM entities JOIN actors ON address = actor"
              " WHERE id = ? AND moved_to IS NULL LIMIT 1"),
};

typedef struct {
    sqlite3 *db;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    row_reader_t *reader;
    alarm_reader_t *alarms;
    row_writer_t *writer;
    ledger_writer_t *ledger;
} connection_t;

struct store {
    char *path;
    store_options_t options;
    shard_lock_t *lock;
    connection_t connection;
    retention_t retention;
    _Atomic int64_t batch; /* The last one known to be durable. */
    bool is_in_doubt;      /* The batch after it failed, and may be in the file all the same. */
    int log_pages;
    bool is_log_long;
};

char *store_path(const char *folder, uint32_t shard)
{
    g_autofree char *name = g_strdup_printf("shard-%u.db", shard);
    return g_build_filename(folder, name, NULL);
}

static bool identify(const char *path, const schema_t *schema, arena_t *arena,
                     store_identity_t *identity, GError **error)
{
    shard_file_t file;
    bool ok = shard_file_inspect(path, schema, arena, &file, error);
    sqlite3_close(file.db);
    *identity = file.identity;
    return ok;
}

bool store_identify(const char *path, arena_t *arena, store_identity_t *identity, GError **error)
{
    if (!identify(path, &SCHEMA_CURRENT, arena, identity, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return true;
}

static bool check_identity(const store_t *store, const store_identity_t *wanted, bool *exists,
                           GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    store_identity_t found;
    if (!identify(store->path, store->options.schema, arena, &found, error)) {
        return false;
    }
    *exists = found.cluster != NULL;
    if (*exists && strcmp(found.cluster, wanted->cluster) != 0) {
        g_autofree char *cluster = printable(found.cluster);
        return FAIL(error, "it belongs to another cluster: %s, not %s", cluster, wanted->cluster);
    }
    if (*exists && found.shard != wanted->shard) {
        return FAIL(error, "it holds shard %u, not shard %u", found.shard, wanted->shard);
    }
    return true;
}

static int note_log_pages(void *context, G_GNUC_UNUSED sqlite3 *db, G_GNUC_UNUSED const char *name,
                          int pages)
{
    store_t *store = context;
    store->log_pages = pages;
    return SQLITE_OK;
}

static bool check_journal_mode(G_GNUC_UNUSED void *context, sqlite3_stmt *row, GError **error)
{
    return strcmp(database_text(row, 0), "wal") == 0 ||
           FAIL(error, "its file system does not support a write-ahead log");
}

/* After a failure too, the connection is for close_connection. */
static bool open_connection(store_t *store, int wait_ms, connection_t *connection, GError **error)
{
    sqlite3 *db = database_open(store->path, DATABASE_WRITE, error);
    *connection = (connection_t){.db = db};
    if (db == NULL) {
        return false;
    }
    sqlite3_busy_timeout(db, wait_ms);
    sqlite3_wal_hook(db, note_log_pages, store);
    if (!database_execute(db, SETTINGS, error) ||
        !database_query(db, "PRAGMA journal_mode = WAL", check_journal_mode, NULL, error) ||
        !schema_migrate(store->options.schema, db, error) ||
        !database_prepare_all(db, SQL, connection->statements, STATEMENT_COUNT, error)) {
        return false;
    }
    connection->reader = row_reader_new(db, error);
    if (connection->reader != NULL) {
        connection->alarms = alarm_reader_new(db, error);
    }
    if (connection->alarms != NULL) {
        connection->ledger = ledger_writer_new(db, &store->retention, error);
    }
    if (connection->ledger != NULL) {
        connection->writer = row_writer_new(db, connection->ledger, error);
    }
    return connection->writer != NULL;
}

static void close_connection(connection_t *connection)
{
    row_reader_free(connection->reader);
    alarm_reader_free(connection->alarms);
    row_writer_free(connection->writer);
    ledger_writer_free(connection->ledger);
    database_finalize_all(connection->statements, STATEMENT_COUNT);
    sqlite3_close(connection->db);
}

static bool read_batch(const connection_t *connection, int64_t *batch, GError **error)
{
    return database_query_number(connection->db, "SELECT batch FROM meta", batch, error);
}

/* Copies the log into the file and syncs that. PASSIVE stops at what a reader still needs. */
static bool checkpoint(store_t *store, int mode, GError **error)
{
    sqlite3 *db = store->connection.db;
    errno = 0;
    return sqlite3_wal_checkpoint_v2(db, "main", mode, NULL, NULL) == SQLITE_OK ||
           database_failed(db, error);
}

static bool take_file(store_t *store, const store_identity_t *identity, GError **error)
{
    /* Once before locking, to leave no lock file beside a refused one, and once for certain. */
    bool exists = false;
    if (!check_identity(store, identity, &exists, error)) {
        return false;
    }
    store->lock = shard_lock_for_writing(store->path, error);
    if (store->lock == NULL || !check_identity(store, identity, &exists, error)) {
        return false;
    }
    g_autofree char *draft = shard_file_draft_path(store->path);
    unlink(draft);
    return exists || shard_file_create(store->path, store->options.schema, identity, error);
}

store_t *store_open_with(const char *path, const store_identity_t *identity,
                         const store_options_t *options, GError **error)
{
    store_t *store = g_new0(store_t, 1);
    store->path = g_strdup(path);
    store->options = *options;
    int64_t batch = 0;
    /* The checkpoint makes durable whatever a dead process wrote to the log but never synced. */
    if (!take_file(store, identity, error) ||
        !open_connection(store, SHARD_FILE_WAIT_MS, &store->connection, error) ||
        !read_batch(&store->connection, &batch, error) ||
        !checkpoint(store, SQLITE_CHECKPOINT_PASSIVE, error)) {
        g_prefix_error(error, "%s: ", path);
        store_close(store);
        return NULL;
    }
    store->batch = batch;
    sqlite3_busy_timeout(store->connection.db, 0);
    return store;
}

store_t *store_open(const char *path, const store_identity_t *identity, GError **error)
{
    const store_options_t options = {.schema = &SCHEMA_CURRENT, .log_pages_max = LOG_PAGES_MAX};
    return store_open_with(path, identity, &options, error);
}

void store_close(store_t *store)
{
    if (store != NULL) {
        close_connection(&store->connection);
        shard_lock_release(store->lock);
        g_free(store->path);
        g_free(store);
    }
}

const char *store_file(const store_t *store)
{
    return store->path;
}

bool store_is_locked(const char *path)
{
    return shard_lock_is_held(path);
}

bool store_begin_epoch(store_t *store, uint64_t epoch, const Warren__Roster *roster, GError **error)
{
    sqlite3 *db = store->connection.db;
    g_autofree char *begin = g_strdup_printf("BEGIN IMMEDIATE; UPDATE meta SET epoch = %" PRId64
                                             ", unstarted_backup = 0",
                                             (int64_t)epoch);
    if (!database_execute(db, begin, error) || !roster_replace(db, roster, error) ||
        !database_execute(db, "COMMIT", error)) {
        database_roll_back(db);
        g_prefix_error(error, "%s: ", store->path);
        return false;
    }
    return true;
}

uint64_t store_batch(const store_t *store)
{
    return (uint64_t)store->batch;
}

/* The old connection closes only once the new one works. Were it the last to close, SQLite would
 * have to build the log's index again, for which a full disk has no room, and reads would fail. */
static bool reopen(store_t *store, int64_t *batch, GError **error)
{
    connection_t fresh;
    if (!open_connection(store, 0, &fresh, error) || !read_batch(&fresh, batch, error)) {
        close_connection(&fresh);
        return false;
    }
    close_connection(&store->connection);
    store->connection = fresh;
    return true;
}

/* Finds out what became of a failed batch. */
static bool settle_doubt(store_t *store, bool *is_committed, GError **error)
{
    int64_t stored = 0;
    if (!reopen(store, &stored, error)) {
        return false;
    }
    *is_committed = stored == store->batch + 1;
    if (*is_committed) {
        /* After a failed sync the kernel may keep pages that it will never write, and a second
         * sync would succeed without them. A checkpoint writes them afresh. */
        return checkpoint(store, SQLITE_CHECKPOINT_TRUNCATE, error);
    }
    if (stored != store->batch) {
        return FAIL(error,
                    "the file is at batch %" PRId64 ", not %" PRId64 ": something replaced it",
                    stored, store->batch);
    }
    /* On a full disk the log cannot grow, but once folded it is written from its start again. A
     * reader may have held up the last folding, so `is_log_long` does not tell. */
    if (store->log_pages >= LOG_PAGES_LONG) {
        checkpoint(store, SQLITE_CHECKPOINT_PASSIVE, NULL);
    }
    return true;
}

bool store_is_log_long(const store_t *store)
{
    return store->is_log_long;
}

bool store_fold_long_log(store_t *store, GError **error)
{
    if (!store->is_log_long) {
        return true;
    }
    store->is_log_long = false;
    return checkpoint(store, SQLITE_CHECKPOINT_PASSIVE, error);
}

static bool make_room_in_log(store_t *store, GError **error)
{
    if (store->log_pages >= LOG_PAGES_OVERDUE) {
        store_fold_long_log(store, NULL);
    }
    if (store->log_pages < store->options.log_pages_max) {
        return true;
    }
    if (!checkpoint(store, SQLITE_CHECKPOINT_TRUNCATE, error)) {
        g_prefix_error(error, "the write-ahead log is at its limit and cannot be emptied: ");
        return false;
    }
    store->log_pages = 0;
    return true;
}

static bool write_batch(store_t *store, const Warren__ActorWrite *writes, size_t count,
                        const Warren__Roster *roster, GError **error)
{
    connection_t *connection = &store->connection;
    if (!make_room_in_log(store, error) || !database_run(connection->statements[BEGIN], error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!row_writer_apply(connection->writer, &writes[i], error)) {
            g_prefix_error(error, "saving %s: ", writes[i].actor);
            return false;
        }
    }
    if (roster != NULL && !roster_replace(connection->db, roster, error)) {
        return false;
    }
    sqlite3_bind_int64(connection->statements[SET_BATCH], 1, store->batch + 1);
    return ledger_writer_finish(connection->ledger, error) &&
           database_run(connection->statements[SET_BATCH], error) &&
           database_run(connection->statements[COMMIT], error);
}

bool store_commit(store_t *store, const Warren__ActorWrite *writes, size_t count, GError **error)
{
    return store_commit_with_roster(store, writes, count, NULL, error);
}

bool store_commit_with_roster(store_t *store, const Warren__ActorWrite *writes, size_t count,
                              const Warren__Roster *roster, GError **error)
{
    bool is_committed = false;
    bool ok = !store->is_in_doubt || settle_doubt(store, &is_committed, error);
    ok = ok && (is_committed || write_batch(store, writes, count, roster, error));
    store->is_in_doubt = !ok;
    if (!ok) {
        database_roll_back(store->connection.db);
        g_prefix_error(error, "%s: ", store->path);
        return false;
    }
    store->batch++;
    store->is_log_long = store->log_pages >= LOG_PAGES_LONG;
    return true;
}

Warren__Rows *store_load(store_t *store, const char *actor, arena_t *arena, GError **error)
{
    Warren__Rows *rows = row_reader_load(store->connection.reader, actor, arena, error);
    if (rows == NULL) {
        g_prefix_error(error, "%s: ", store->path);
    }
    return rows;
}

void store_set_retention(store_t *store, const Warren__LedgerConfig *limits, int64_t now_ms)
{
    store->retention = (retention_t){limits, now_ms};
}

bool store_needs_pruning(store_t *store, int64_t grace_ms)
{
    return ledger_writer_is_behind(store->connection.ledger, grace_ms);
}

Warren__LedgerExtract *store_history(store_t *store, const char *item, uint32_t newest,
                                     arena_t *arena, GError **error)
{
    Warren__LedgerExtract *extract =
        ledger_read_item(store->connection.db, item, newest, arena, error);
    if (extract == NULL) {
        g_prefix_error(error, "%s: ", store->path);
    }
    return extract;
}

Warren__Loads *store_ledger_sizes(store_t *store, arena_t *arena, GError **error)
{
    return ledger_read_sizes(store->connection.db, arena, error);
}

static bool add_string(void *strings, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    g_ptr_array_add(strings, g_strdup(database_text(row, 0)));
    return true;
}

bool store_find(store_t *store, const char *entity, arena_t *arena, char **actor, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    database_bind_text(store->connection.statements[FIND], 1, entity);
    if (!database_each_row(store->connection.statements[FIND], add_string, found, error)) {
        g_prefix_error(error, "%s: ", store->path);
        return false;
    }
    *actor = found->len > 0 ? arena_strdup(arena, found->pdata[0]) : NULL;
    return true;
}

bool store_find_in_mail(store_t *store, const char *entity, bool *is_carried, GError **error)
{
    return mail_reader_find(store->connection.db, entity, is_carried, error);
}

Warren__Placements *store_holdings(store_t *store, arena_t *arena, GError **error)
{
    Warren__Placements *holdings = row_reader_holdings(store->connection.db, arena, error);
    if (holdings == NULL) {
        g_prefix_error(error, "%s: ", store->path);
    }
    return holdings;
}

GArray *store_alarms(store_t *store, stored_alarm_t after, size_t count_max, arena_t *arena,
                     GError **error)
{
    return alarm_reader_list(store->connection.alarms, after, count_max, arena, error);
}

bool store_alarm_of(store_t *store, const char *actor, int64_t *at_ms, GError **error)
{
    return alarm_reader_find(store->connection.alarms, actor, at_ms, error);
}

GPtrArray *store_list_senders(store_t *store, GError **error)
{
    static const char SENDERS[] = "SELECT actor FROM mail UNION SELECT address FROM actors"
                                  " WHERE moved_to IS NOT NULL AND NOT confirmed ORDER BY 1";
    g_autoptr(GPtrArray) senders = g_ptr_array_new_with_free_func(g_free);
    if (!database_query(store->connection.db, SENDERS, add_string, senders, error)) {
        g_prefix_error(error, "%s: ", store->path);
        return NULL;
    }
    return g_steal_pointer(&senders);
}
