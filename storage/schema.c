#include "storage/schema.h"

#include <inttypes.h>

#define LEDGER_COLUMNS                                                                         \
    "  actor TEXT NOT NULL, serial INTEGER NOT NULL, item TEXT NOT NULL,\n"                    \
    "  number INTEGER NOT NULL, at_ms INTEGER NOT NULL, cause TEXT NOT NULL, template TEXT,\n" \
    "  quantity INTEGER NOT NULL, player TEXT, holder TEXT, carrier TEXT, other TEXT,\n"       \
    "  ended INTEGER NOT NULL"

/* An actor's rows have keys that start with its address, so they are one range of each table. The
 * exception is `ledger_recent`; see ledger_writer.h. */
static const char VERSION_1[] =
    "CREATE TABLE meta (\n"
    "  cluster TEXT NOT NULL, lineage TEXT NOT NULL, shard INTEGER NOT NULL,\n"
    "  epoch INTEGER NOT NULL DEFAULT 0, batch INTEGER NOT NULL DEFAULT 0,\n"
    "  unstarted_backup INTEGER NOT NULL DEFAULT 0, ledger_entries INTEGER NOT NULL DEFAULT 0\n"
    ");"
    "CREATE TABLE roster (\n"
    "  shard INTEGER PRIMARY KEY, version INTEGER NOT NULL, drained INTEGER NOT NULL\n"
    ");"
    "CREATE TABLE actors (\n"
    "  address TEXT NOT NULL PRIMARY KEY,\n"
    "  generation INTEGER NOT NULL DEFAULT 0, moved_to INTEGER,\n"
    "  confirmed INTEGER NOT NULL DEFAULT 0, alarm_at_ms INTEGER, state BLOB\n"
    ") WITHOUT ROWID;"
    "CREATE INDEX actors_by_alarm ON actors (alarm_at_ms, address)\n"
    "  WHERE alarm_at_ms IS NOT NULL AND moved_to IS NULL;"
    "CREATE TABLE entities (\n"
    "  actor TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,\n"
    "  template TEXT, holder TEXT, quantity INTEGER NOT NULL, state BLOB NOT NULL,\n"
    "  PRIMARY KEY (actor, id)\n"
    ") WITHOUT ROWID;"
    "CREATE INDEX entities_by_id ON entities (id);"
    "CREATE TABLE accounts (\n"
    "  actor TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, state BLOB NOT NULL,\n"
    "  PRIMARY KEY (actor, key)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE listings (\n"
    "  actor TEXT NOT NULL, id TEXT NOT NULL, listing BLOB NOT NULL,\n"
    "  PRIMARY KEY (actor, id)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE sanctions (\n"
    "  actor TEXT NOT NULL, target TEXT NOT NULL, kind TEXT NOT NULL, sanction BLOB NOT NULL,\n"
    "  PRIMARY KEY (actor, target, kind)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE admin_log (\n"
    "  actor TEXT NOT NULL, at_ms INTEGER NOT NULL, key INTEGER NOT NULL, entry BLOB NOT NULL,\n"
    "  PRIMARY KEY (actor, at_ms, key)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE channels (\n"
    "  actor TEXT NOT NULL, peer TEXT NOT NULL,\n"
    "  sent INTEGER NOT NULL, acknowledged INTEGER NOT NULL, received INTEGER NOT NULL,\n"
    "  PRIMARY KEY (actor, peer)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE mail (\n"
    "  actor TEXT NOT NULL, peer TEXT NOT NULL, number INTEGER NOT NULL, letter BLOB NOT NULL,\n"
    "  PRIMARY KEY (actor, peer, number)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE ledger_recent (\n" LEDGER_COLUMNS "\n);"
    "CREATE TABLE ledger_filed (\n" LEDGER_COLUMNS ",\n"
    "  PRIMARY KEY (actor, serial)\n"
    ") WITHOUT ROWID;"
    "CREATE INDEX ledger_by_item ON ledger_filed (item, number);"
    "CREATE INDEX ledger_by_age ON ledger_filed (at_ms);"
    "CREATE VIEW ledger AS SELECT * FROM ledger_filed UNION ALL SELECT * FROM ledger_recent;"
    "CREATE VIEW whereabouts AS\n"
    "  SELECT substr(actor, length('room:') + 1) AS room, id, kind, name, template, holder,\n"
    "    quantity\n"
    "  FROM entities WHERE actor GLOB 'room:*' AND NOT EXISTS (\n"
    "    SELECT 1 FROM actors WHERE address = actor AND moved_to IS NOT NULL);";

static const char *const MIGRATIONS[] = {VERSION_1};

const schema_t SCHEMA_CURRENT = {.migrations = MIGRATIONS, .version = G_N_ELEMENTS(MIGRATIONS)};

bool schema_migrate(const schema_t *schema, sqlite3 *db, GError **error)
{
    int64_t version = 0;
    if (!database_query_number(db, "PRAGMA user_version", &version, error)) {
        return false;
    }
    for (; version < schema->version; version++) {
        g_autofree char *sql =
            g_strdup_printf("BEGIN IMMEDIATE; %s; PRAGMA user_version = %" PRId64 "; COMMIT",
                            schema->migrations[version], version + 1);
        if (!database_execute(db, sql, error)) {
            g_prefix_error(error, "migrating to version %" PRId64 ": ", version + 1);
            database_roll_back(db);
            return false;
        }
    }
    return true;
}
