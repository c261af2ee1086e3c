/* Items and entries from all shards meet in a temporary database, which SQLite keeps on disk once
 * it is large. */
#include "storage/audit_ledger.h"

static const char TABLES[] = "CREATE TABLE items (id, count, holder, quantity);"
                             "CREATE TABLE entries (item, number, holder, quantity, ended, actor);"
                             "BEGIN";
static const char ADD_ITEM[] = "INSERT INTO items VALUES (?, ?, ?, ?)";
static const char ADD_ENTRY[] = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)";
static const char ENTRIES[] = "SELECT item, number, holder, quantity, ended, actor FROM ledger";
static const char INDEX[] = "CREATE INDEX by_item ON entries (item, number)";

/* Each row of these is a problem, in words. */
static const char SHARD_PROBLEMS[] =
    "SELECT format('ledger: %s has lost %d entries from between others', actor,"
    "  max(serial) - min(serial) + 1 - count(*))"
    " FROM ledger GROUP BY actor HAVING max(serial) - min(serial) + 1 != count(*)"
    " UNION ALL SELECT format('ledger: shard %d counts %d entries, and has %d', shard,"
    "  ledger_entries, found)"
    " FROM meta, (SELECT count(*) AS found FROM ledger) WHERE found != ledger_entries";
static const char WORLD_PROBLEMS[] =
    "SELECT format('ledger: %s has entry %d more than once, in %s', item, number,"
    "  group_concat(actor, ' and '))"
    " FROM entries GROUP BY item, number HAVING count(*) > 1"
    " UNION ALL SELECT format('ledger: %s ended in entry %d, but has later ones', item, number)"
    " FROM entries AS own WHERE ended AND EXISTS ("
    "  SELECT 1 FROM entries WHERE item = own.item AND number > own.number)"
    " UNION ALL SELECT format('ledger: %s disagrees with its entry %d, in %s', id, number, actor)"
    " FROM items CROSS JOIN entries ON item = id AND number >= count"
    " WHERE number > count OR ended OR entries.holder IS NOT items.holder"
    "  OR entries.quantity != items.quantity";

enum {
    ACTOR_COLUMN = 5
};

struct audit_ledger {
    audit_report_t *report;
    sqlite3 *db;
    sqlite3_stmt *add_item;
    sqlite3_stmt *add_entry;
    const audit_shard_t *shard; /* The one being read. */
    GError *error;              /* The first failure, after which nothing more is done. */
};

audit_ledger_t *audit_ledger_new(audit_report_t *report)
{
    audit_ledger_t *ledger = g_new0(audit_ledger_t, 1);
    ledger->report = report;
    ledger->db = database_open("", DATABASE_WRITE, &ledger->error);
    if (ledger->db != NULL && database_execute(ledger->db, TABLES, &ledger->error)) {
        ledger->add_item = database_prepare(ledger->db, ADD_ITEM, &ledger->error);
    }
    if (ledger->add_item != NULL) {
        ledger->add_entry = database_prepare(ledger->db, ADD_ENTRY, &ledger->error);
    }
    return ledger;
}

void audit_ledger_free(audit_ledger_t *ledger)
{
    sqlite3_finalize(ledger->add_item);
    sqlite3_finalize(ledger->add_entry);
    sqlite3_close(ledger->db);
    g_clear_error(&ledger->error);
    g_free(ledger);
}

void audit_ledger_add_entity(audit_ledger_t *ledger, const Warren__Entity *entity)
{
    if (ledger->error == NULL) {
        database_bind_text(ledger->add_item, 1, entity->id);
        sqlite3_bind_int64(ledger->add_item, 2, (int64_t)entity->state->entries);
        database_bind_text(ledger->add_item, 3, entity->holder);
        sqlite3_bind_int64(ledger->add_item, 4, entity->quantity);
        database_run(ledger->add_item, &ledger->error);
    }
}

static bool copy_entry(void *context, sqlite3_stmt *row, GError **error)
{
    audit_ledger_t *ledger = context;
    if (g_hash_table_contains(ledger->shard->superseded, database_text(row, ACTOR_COLUMN))) {
        return true;
    }
    for (int column = 0; column <= ACTOR_COLUMN; column++) {
        sqlite3_bind_value(ledger->add_entry, column + 1, sqlite3_column_value(row, column));
    }
    return database_run(ledger->add_entry, error);
}

static bool report_row(void *report, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    audit_report_problem(report, "%s", database_text(row, 0));
    return true;
}

static bool run_checks(audit_ledger_t *ledger, const GPtrArray *shards, GError **error)
{
    for (guint i = 0; i < shards->len; i++) {
        ledger->shard = shards->pdata[i];
        sqlite3 *db = ledger->shard->file.db;
        if (!database_query(db, SHARD_PROBLEMS, report_row, ledger->report, error) ||
            !database_query(db, ENTRIES, copy_entry, ledger, error)) {
            return false;
        }
    }
    return database_execute(ledger->db, INDEX, error) &&
           database_query(ledger->db, WORLD_PROBLEMS, report_row, ledger->report, error);
}

void audit_ledger_check(audit_ledger_t *ledger, const GPtrArray *shards)
{
    if (ledger->error != NULL || !run_checks(ledger, shards, &ledger->error)) {
        audit_report_problem(ledger->report, "cannot check the ledger: %s", ledger->error->message);
    }
}
