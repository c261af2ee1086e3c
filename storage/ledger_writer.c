#include "storage/ledger_writer.h"

enum {
    /* A full room sheds this fraction at once, which rewrites fewer pages than one at a time. */
    ROOM_SHED_DIVISOR = 16,
};

typedef enum {
    SPAN,
    INSERT,
    CUT,
    OLDEST,
    ADD_TO_COUNT,
    STATEMENT_COUNT,
} statement_t;

static const char *const SQL[STATEMENT_COUNT] = {
    [SPAN] = ("SELECT coalesce((SELECT min(serial) FROM ledger WHERE actor = ?1), 1),"
              " coalesce((SELECT max(serial) FROM ledger WHERE actor = ?1), 0)"),
    [INSERT] = ("INSERT INTO ledger (actor, serial, item, number, at_ms, cause, template, quantity,"
                " player, holder, carrier, other, ended)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
    [CUT] = "DELETE FROM ledger WHERE actor = ? AND serial <= ?",
    [OLDEST] = ("SELECT actor, serial, at_ms, (SELECT ledger_entries FROM meta) FROM ledger"
                " ORDER BY at_ms, actor, serial LIMIT 1"),
    [ADD_TO_COUNT] = "UPDATE meta SET ledger_entries = ledger_entries + ?",
};

struct ledger_writer {
    sqlite3 *db;
    const retention_t *retention;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    int64_t growth; /* In this transaction, and not yet in the file's count. */
};

/* The serials of one room's entries. */
typedef struct {
    int64_t first;
    int64_t last;
} span_t;

typedef struct {
    char *actor; /* NULL if the ledger is empty. */
    int64_t serial;
    int64_t at_ms;
    int64_t stored_count;
} oldest_t;

ledger_writer_t *ledger_writer_new(sqlite3 *db, const retention_t *retention, GError **error)
{
    ledger_writer_t *writer = g_new0(ledger_writer_t, 1);
    writer->db = db;
    writer->retention = retention;
    if (!database_prepare_all(db, SQL, writer->statements, STATEMENT_COUNT, error)) {
        ledger_writer_free(writer);
        return NULL;
    }
    return writer;
}

void ledger_writer_free(ledger_writer_t *writer)
{
    if (writer != NULL) {
        database_finalize_all(writer->statements, STATEMENT_COUNT);
        g_free(writer);
    }
}

void ledger_writer_begin(ledger_writer_t *writer)
{
    writer->growth = 0;
}

/* Deletes the room's entries up to and including `serial`. */
static bool cut(ledger_writer_t *writer, const char *actor, int64_t serial, GError **error)
{
    database_bind_text(writer->statements[CUT], 1, actor);
    sqlite3_bind_int64(writer->statements[CUT], 2, serial);
    if (!database_run(writer->statements[CUT], error)) {
        return false;
    }
    writer->growth -= sqlite3_changes(writer->db);
    return true;
}

static bool insert(ledger_writer_t *writer, const char *actor, int64_t serial,
                   const Warren__LedgerEntry *entry, GError **error)
{
    const ProtobufCEnumValue *cause = protobuf_c_enum_descriptor_get_value(
        &warren__ledger_entry__cause__descriptor, (int)entry->cause);
    g_autofree char *cause_name = g_ascii_strdown(cause != NULL ? cause->name : "unknown", -1);
    sqlite3_stmt *put = writer->statements[INSERT];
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
    writer->growth++;
    return database_run(put, error);
}

static bool read_span(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    *(span_t *)context = (span_t){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    return true;
}

static bool append(ledger_writer_t *writer, const char *actor, const Warren__Rows *rows,
                   GError **error)
{
    span_t span = {0};
    database_bind_text(writer->statements[SPAN], 1, actor);
    bool ok = database_each_row(writer->statements[SPAN], read_span, &span, error);
    for (size_t i = 0; ok && i < rows->n_entries; i++) {
        ok = insert(writer, actor, ++span.last, rows->entries[i], error);
    }
    const Warren__LedgerConfig *limits = writer->retention->limits;
    if (!ok || limits == NULL || span.last - span.first < limits->room_entries_max) {
        return ok;
    }
    int64_t kept = limits->room_entries_max - limits->room_entries_max / ROOM_SHED_DIVISOR;
    return cut(writer, actor, span.last - kept, error);
}

bool ledger_writer_apply(ledger_writer_t *writer, const char *actor, const Warren__Rows *rows,
                         GError **error)
{
    return (!rows->purge || cut(writer, actor, INT64_MAX, error)) &&
           (rows->n_entries == 0 || append(writer, actor, rows, error));
}

static bool read_oldest(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    *(oldest_t *)context = (oldest_t){.actor = g_strdup(database_text(row, 0)),
                                      .serial = sqlite3_column_int64(row, 1),
                                      .at_ms = sqlite3_column_int64(row, 2),
                                      .stored_count = sqlite3_column_int64(row, 3)};
    return true;
}

/* Leaves `oldest->actor`, which the caller owns, NULL unless the oldest entry must go. */
static bool find_stale(ledger_writer_t *writer, int64_t grace_ms, oldest_t *oldest, GError **error)
{
    const Warren__LedgerConfig *limits = writer->retention->limits;
    if (limits == NULL) {
        return true;
    }
    bool ok = database_each_row(writer->statements[OLDEST], read_oldest, oldest, error);
    bool is_young = oldest->at_ms >= writer->retention->now_ms - limits->keep_for_millis - grace_ms;
    if (!ok || (is_young && oldest->stored_count + writer->growth <= limits->entries_max)) {
        g_clear_pointer(&oldest->actor, g_free);
    }
    return ok;
}

static bool prune(ledger_writer_t *writer, GError **error)
{
    int64_t most = MAX(writer->growth, 0) + LEDGER_SLICE_ENTRIES;
    for (int64_t pruned = 0; pruned < most; pruned++) {
        oldest_t oldest = {0};
        bool ok = find_stale(writer, 0, &oldest, error);
        g_autofree char *actor = oldest.actor;
        if (actor == NULL) {
            return ok;
        }
        /* Whatever the clocks said, the room's earlier entries are older still. */
        if (!cut(writer, actor, oldest.serial, error)) {
            return false;
        }
    }
    return true;
}

bool ledger_writer_finish(ledger_writer_t *writer, GError **error)
{
    if (!prune(writer, error)) {
        return false;
    }
    int64_t growth = writer->growth;
    writer->growth = 0;
    sqlite3_bind_int64(writer->statements[ADD_TO_COUNT], 1, growth);
    return growth == 0 || database_run(writer->statements[ADD_TO_COUNT], error);
}

bool ledger_writer_is_behind(ledger_writer_t *writer, int64_t grace_ms)
{
    oldest_t oldest = {0};
    find_stale(writer, grace_ms, &oldest, NULL);
    g_autofree char *actor = oldest.actor;
    return actor != NULL;
}
