#include "storage/ledger_writer.h"

enum {
    /* A full room sheds this fraction at once, which rewrites fewer pages than one at a time. */
    ROOM_SHED_DIVISOR = 16,
    /* Limits are enforced by filing, so only these fractions of them may wait for it. */
    ROOM_RECENT_DIVISOR = 16,
    SHARD_RECENT_DIVISOR = 128,
};

typedef enum {
    SPAN,
    APPEND,
    FILE_RECENT,
    EMPTY_RECENT,
    CUT,
    OLDEST,
    OLDEST_TIME,
    SET_COUNT,
    STATEMENT_COUNT,
} statement_t;

/* OR IGNORE keeps a damaged serial from failing every commit, and spares SQLite a journal for the
 * statement. */
static const char *const SQL[STATEMENT_COUNT] = {
    [SPAN] = ("SELECT coalesce((SELECT min(serial) FROM ledger_filed WHERE actor = ?1), 1),"
              " coalesce((SELECT max(serial) FROM ledger_filed WHERE actor = ?1), 0)"),
    [APPEND] = ("INSERT INTO ledger_recent (actor, serial, item, number, at_ms, cause, template,"
                " quantity, player, holder, carrier, other, ended)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
    [FILE_RECENT] = "INSERT OR IGNORE INTO ledger_filed SELECT * FROM ledger_recent",
    [EMPTY_RECENT] = "DELETE FROM ledger_recent",
    [CUT] = "DELETE FROM ledger_filed WHERE actor = ? AND serial <= ?",
    [OLDEST] = ("SELECT actor, serial FROM ledger_filed WHERE at_ms < ?"
                " ORDER BY at_ms, actor, serial LIMIT ?"),
    [OLDEST_TIME] = ("SELECT min(at_ms) FROM ledger_filed"
                     " UNION ALL SELECT min(at_ms) FROM ledger_recent"),
    [SET_COUNT] = "UPDATE meta SET ledger_entries = ?",
};
static const char RECENT_ROOMS[] =
    "SELECT actor, max(serial), count(*) FROM ledger_recent GROUP BY actor";

/* The serials of one room's entries, of which the last `recent` are not filed yet. */
typedef struct {
    int64_t first;
    int64_t last;
    int64_t recent;
} span_t;

struct ledger_writer {
    sqlite3 *db;
    const retention_t *retention;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    GHashTable *spans; /* By actor, of the rooms with recent entries. */
    int64_t recent;
    int64_t count;        /* Recent and filed. */
    int64_t stored_count; /* As `meta` has it. */
    int64_t newly_filed;  /* Since the last pruning. */
    int64_t filed_at_ms;
    bool must_file;
};

static bool read_span(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    *(span_t *)context =
        (span_t){.first = sqlite3_column_int64(row, 0), .last = sqlite3_column_int64(row, 1)};
    return true;
}

static span_t *span_of(ledger_writer_t *writer, const char *actor, GError **error)
{
    span_t *span = g_hash_table_lookup(writer->spans, actor);
    if (span != NULL) {
        return span;
    }
    span = g_new0(span_t, 1);
    g_hash_table_insert(writer->spans, g_strdup(actor), span);
    database_bind_text(writer->statements[SPAN], 1, actor);
    return database_each_row(writer->statements[SPAN], read_span, span, error) ? span : NULL;
}

static bool read_recent_room(void *context, sqlite3_stmt *row, GError **error)
{
    ledger_writer_t *writer = context;
    span_t *span = span_of(writer, database_text(row, 0), error);
    if (span != NULL) {
        span->last = sqlite3_column_int64(row, 1);
        span->recent = sqlite3_column_int64(row, 2);
        writer->recent += span->recent;
    }
    return span != NULL;
}

ledger_writer_t *ledger_writer_new(sqlite3 *db, const retention_t *retention, GError **error)
{
    ledger_writer_t *writer = g_new0(ledger_writer_t, 1);
    writer->db = db;
    writer->retention = retention;
    writer->spans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!database_prepare_all(db, SQL, writer->statements, STATEMENT_COUNT, error) ||
        !database_query_number(db, "SELECT ledger_entries FROM meta", &writer->count, error) ||
        !database_query(db, RECENT_ROOMS, read_recent_room, writer, error)) {
        ledger_writer_free(writer);
        return NULL;
    }
    writer->stored_count = writer->count;
    return writer;
}

void ledger_writer_free(ledger_writer_t *writer)
{
    if (writer != NULL) {
        database_finalize_all(writer->statements, STATEMENT_COUNT);
        g_hash_table_unref(writer->spans);
        g_free(writer);
    }
}

/* Deletes the room's filed entries up to and including `serial`. */
static bool cut(ledger_writer_t *writer, const char *actor, int64_t serial, GError **error)
{
    database_bind_text(writer->statements[CUT], 1, actor);
    sqlite3_bind_int64(writer->statements[CUT], 2, serial);
    if (!database_run(writer->statements[CUT], error)) {
        return false;
    }
    writer->count -= sqlite3_changes(writer->db);
    return true;
}

static bool shed_if_full(ledger_writer_t *writer, const char *actor, const span_t *span,
                         GError **error)
{
    const Warren__LedgerConfig *limits = writer->retention->limits;
    if (limits == NULL || span->last - span->first < limits->room_entries_max) {
        return true;
    }
    int64_t kept = limits->room_entries_max - limits->room_entries_max / ROOM_SHED_DIVISOR;
    return cut(writer, actor, span->last - kept, error);
}

static bool move_recent_rows(ledger_writer_t *writer, GError **error)
{
    if (!database_run(writer->statements[FILE_RECENT], error)) {
        return false;
    }
    int64_t ignored = writer->recent - sqlite3_changes(writer->db);
    writer->count -= ignored;
    return database_run(writer->statements[EMPTY_RECENT], error);
}

static bool file_recent(ledger_writer_t *writer, GError **error)
{
    bool ok = writer->recent == 0 || move_recent_rows(writer, error);
    GHashTableIter spans;
    g_hash_table_iter_init(&spans, writer->spans);
    for (void *actor, *span; ok && g_hash_table_iter_next(&spans, &actor, &span);) {
        ok = shed_if_full(writer, actor, span, error);
    }
    g_hash_table_remove_all(writer->spans);
    writer->newly_filed += writer->recent;
    writer->recent = 0;
    return ok;
}

static bool insert(ledger_writer_t *writer, const char *actor, int64_t serial,
                   const Warren__LedgerEntry *entry, GError **error)
{
    const ProtobufCEnumValue *cause = protobuf_c_enum_descriptor_get_value(
        &warren__ledger_entry__cause__descriptor, (int)entry->cause);
    g_autofree char *cause_name = g_ascii_strdown(cause != NULL ? cause->name : "unknown", -1);
    sqlite3_stmt *put = writer->statements[APPEND];
    database_bind_text(put, 1, actor);
    sqlite3_bind_int64(put, 2, serial);
    database_bind_text(put, 3, entry->item != NULL ? entry->item : "");
    sqlite3_bind_int64(put, 4, (int64_t)entry->number);
    sqlite3_bind_int64(put, 5, entry->happened_at_ms);
    database_bind_text(put, 6, cause_name);
    database_bind_text(put, 7, entry->template_);
    sqlite3_bind_int64(put, 8, entry->quantity);
    database_bind_text(put, 9, entry->player);
    database_bind_text(put, 10, entry->holder);
    database_bind_text(put, 11, entry->carrier);
    database_bind_text(put, 12, entry->other);
    sqlite3_bind_int(put, 13, entry->ended);
    return database_run(put, error);
}

static bool has_too_many_recent(const ledger_writer_t *writer, const span_t *span)
{
    const Warren__LedgerConfig *limits = writer->retention->limits;
    return writer->recent > LEDGER_RECENT_ENTRIES_MAX ||
           (limits != NULL && (writer->recent > limits->entries_max / SHARD_RECENT_DIVISOR ||
                               span->recent > limits->room_entries_max / ROOM_RECENT_DIVISOR));
}

static bool append(ledger_writer_t *writer, const char *actor, const Warren__Rows *rows,
                   GError **error)
{
    span_t *span = span_of(writer, actor, error);
    if (span == NULL) {
        return false;
    }
    for (size_t i = 0; i < rows->n_entries; i++) {
        if (!insert(writer, actor, ++span->last, rows->entries[i], error)) {
            return false;
        }
    }
    span->recent += (int64_t)rows->n_entries;
    writer->recent += (int64_t)rows->n_entries;
    writer->count += (int64_t)rows->n_entries;
    writer->must_file |= has_too_many_recent(writer, span);
    return true;
}

static bool purge(ledger_writer_t *writer, const char *actor, GError **error)
{
    return (!g_hash_table_contains(writer->spans, actor) || file_recent(writer, error)) &&
           cut(writer, actor, INT64_MAX, error);
}

bool ledger_writer_apply(ledger_writer_t *writer, const char *actor, const Warren__Rows *rows,
                         GError **error)
{
    return (!rows->purge || purge(writer, actor, error)) &&
           (rows->n_entries == 0 || append(writer, actor, rows, error));
}

static bool note_cut(void *cuts, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    int64_t serial = sqlite3_column_int64(row, 1);
    int64_t *last = g_hash_table_lookup(cuts, database_text(row, 0));
    if (last == NULL) {
        last = g_new0(int64_t, 1);
        g_hash_table_insert(cuts, g_strdup(database_text(row, 0)), last);
    }
    *last = MAX(*last, serial);
    return true;
}

/* Deletes the oldest `count` entries from before `before_ms`. Whatever the clocks said, their
 * rooms' earlier entries are older still, and go too. */
static bool cut_oldest(ledger_writer_t *writer, int64_t before_ms, int64_t count, GError **error)
{
    if (count <= 0) {
        return true;
    }
    g_autoptr(GHashTable) cuts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sqlite3_bind_int64(writer->statements[OLDEST], 1, before_ms);
    sqlite3_bind_int64(writer->statements[OLDEST], 2, count);
    bool ok = database_each_row(writer->statements[OLDEST], note_cut, cuts, error);
    GHashTableIter rooms;
    g_hash_table_iter_init(&rooms, cuts);
    for (void *actor, *serial; ok && g_hash_table_iter_next(&rooms, &actor, &serial);) {
        ok = cut(writer, actor, *(int64_t *)serial, error);
    }
    return ok;
}

static bool prune(ledger_writer_t *writer, GError **error)
{
    const Warren__LedgerConfig *limits = writer->retention->limits;
    int64_t most = writer->newly_filed + LEDGER_SLICE_ENTRIES;
    writer->newly_filed = 0;
    if (limits == NULL) {
        return true;
    }
    int64_t excess = CLAMP(writer->count - limits->entries_max, 0, most);
    int64_t kept_from_ms = writer->retention->now_ms - limits->keep_for_millis;
    return cut_oldest(writer, INT64_MAX, excess, error) &&
           cut_oldest(writer, kept_from_ms, most - excess, error);
}

bool ledger_writer_finish(ledger_writer_t *writer, GError **error)
{
    int64_t now_ms = writer->retention->now_ms;
    if (writer->must_file || ABS(now_ms - writer->filed_at_ms) >= LEDGER_FILE_EVERY_MS) {
        writer->must_file = false;
        writer->filed_at_ms = now_ms;
        if (!file_recent(writer, error) || !prune(writer, error)) {
            return false;
        }
    }
    if (writer->count == writer->stored_count) {
        return true;
    }
    writer->stored_count = writer->count;
    sqlite3_bind_int64(writer->statements[SET_COUNT], 1, writer->count);
    return database_run(writer->statements[SET_COUNT], error);
}

static bool keep_earliest(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    int64_t *earliest_ms = context;
    if (sqlite3_column_type(row, 0) != SQLITE_NULL) {
        *earliest_ms = MIN(*earliest_ms, sqlite3_column_int64(row, 0));
    }
    return true;
}

bool ledger_writer_is_behind(ledger_writer_t *writer, int64_t grace_ms)
{
    const Warren__LedgerConfig *limits = writer->retention->limits;
    int64_t earliest_ms = INT64_MAX;
    if (limits == NULL ||
        !database_each_row(writer->statements[OLDEST_TIME], keep_earliest, &earliest_ms, NULL) ||
        earliest_ms == INT64_MAX) {
        return false;
    }
    int64_t allowed = MIN(writer->recent, limits->entries_max / SHARD_RECENT_DIVISOR);
    bool is_behind = writer->count > limits->entries_max + allowed ||
                     earliest_ms < writer->retention->now_ms - limits->keep_for_millis - grace_ms;
    writer->must_file |= is_behind;
    return is_behind;
}
