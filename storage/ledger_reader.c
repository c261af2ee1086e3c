#include "storage/ledger_reader.h"

#include "messages/address.h"
#include "messages/codec.h"

#define COLUMNS \
    "item, number, at_ms, cause, template, quantity, player, holder, carrier, other, ended"

static const char OF_ROOM[] =
    "SELECT " COLUMNS ", NULL FROM ledger WHERE actor = ? ORDER BY serial";
static const char OF_ITEM[] =
    "SELECT " COLUMNS ", actor FROM ledger WHERE item = ?1 AND number = 1 UNION ALL"
    " SELECT * FROM (SELECT " COLUMNS ", actor FROM ledger WHERE item = ?1 AND number > 1"
    " ORDER BY number DESC LIMIT ?2)";
static const char PRESENT[] = "SELECT template, entities.state FROM entities"
                              " JOIN actors ON address = actor WHERE id = ? AND moved_to IS NULL";
/* A room that comes back has a higher generation, and is no longer confirmed as gone. */
static const char MOVES[] = "SELECT total(2 * generation + confirmed) FROM actors";
static const char SIZES[] =
    "SELECT address, sum(size) FROM ("
    " SELECT address, 1 + (SELECT max(serial) FROM ledger_filed WHERE actor = address)"
    "  - (SELECT min(serial) FROM ledger_filed WHERE actor = address) AS size"
    "  FROM actors WHERE moved_to IS NULL AND size IS NOT NULL"
    " UNION ALL SELECT address, 1 FROM ledger_recent CROSS JOIN actors ON address = actor"
    "  WHERE moved_to IS NULL) GROUP BY address";

typedef struct {
    arena_t *arena;
    GPtrArray *found;
    Warren__LedgerExtract *extract;
} reading_t;

static char *read_text(arena_t *arena, sqlite3_stmt *row, int column)
{
    bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
    return is_null ? NULL : arena_strdup(arena, database_text(row, column));
}

static Warren__LedgerEntry__Cause cause_named(const char *name)
{
    const ProtobufCEnumDescriptor *causes = &warren__ledger_entry__cause__descriptor;
    for (unsigned i = 0; i < causes->n_values; i++) {
        if (g_ascii_strcasecmp(name, causes->values[i].name) == 0) {
            return (Warren__LedgerEntry__Cause)causes->values[i].value;
        }
    }
    return WARREN__LEDGER_ENTRY__CAUSE__UNKNOWN;
}

static bool read_entry(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    reading_t *reading = context;
    arena_t *arena = reading->arena;
    Warren__LedgerEntry *entry = arena_alloc_raw(arena, sizeof(*entry));
    warren__ledger_entry__init(entry);
    entry->item = read_text(arena, row, 0);
    entry->number = (uint64_t)sqlite3_column_int64(row, 1);
    entry->happened_at_ms = sqlite3_column_int64(row, 2);
    entry->cause = cause_named(database_text(row, 3));
    entry->template_ = read_text(arena, row, 4);
    entry->quantity = (uint32_t)sqlite3_column_int64(row, 5);
    entry->player = read_text(arena, row, 6);
    entry->holder = read_text(arena, row, 7);
    entry->carrier = read_text(arena, row, 8);
    entry->other = read_text(arena, row, 9);
    entry->ended = sqlite3_column_int(row, 10) != 0;
    entry->has_ended = entry->ended;
    const char *actor = read_text(arena, row, 11);
    entry->room = actor != NULL ? (char *)address_room_id(actor) : NULL;
    g_ptr_array_add(reading->found, entry);
    return true;
}

/* An array of what `read` made of each row, or NULL after a failure. */
static void *read_all(sqlite3_stmt *query, database_visit_t read, arena_t *arena, size_t *count,
                      GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    reading_t reading = {.arena = arena, .found = found};
    if (!database_each_row(query, read, &reading, error)) {
        return NULL;
    }
    void **messages = arena_alloc(arena, (found->len + 1) * sizeof(*messages));
    for (guint i = 0; i < found->len; i++) {
        messages[i] = found->pdata[i];
    }
    *count = found->len;
    return messages;
}

/* Its first parameter is `key`. */
static sqlite3_stmt *prepare_for(sqlite3 *db, const char *sql, const char *key, GError **error)
{
    sqlite3_stmt *query = database_prepare(db, sql, error);
    if (query != NULL) {
        database_bind_text(query, 1, key);
    }
    return query;
}

bool ledger_read_room(sqlite3 *db, const char *actor, arena_t *arena, Warren__Rows *rows,
                      GError **error)
{
    g_autoptr(sqlite3_stmt) query = prepare_for(db, OF_ROOM, actor, error);
    rows->entries =
        query != NULL ? read_all(query, read_entry, arena, &rows->n_entries, error) : NULL;
    return rows->entries != NULL;
}

static bool read_size(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    reading_t *reading = context;
    Warren__LedgerSize *size = arena_alloc_raw(reading->arena, sizeof(*size));
    warren__ledger_size__init(size);
    size->address = arena_strdup(reading->arena, database_text(row, 0));
    size->entries = (uint32_t)sqlite3_column_int64(row, 1);
    g_ptr_array_add(reading->found, size);
    return true;
}

Warren__Loads *ledger_read_sizes(sqlite3 *db, arena_t *arena, GError **error)
{
    g_autoptr(sqlite3_stmt) query = database_prepare(db, SIZES, error);
    if (query == NULL) {
        return NULL;
    }
    Warren__Loads *loads = arena_alloc_raw(arena, sizeof(*loads));
    warren__loads__init(loads);
    loads->ledgers = read_all(query, read_size, arena, &loads->n_ledgers, error);
    return loads->ledgers != NULL ? loads : NULL;
}

static bool read_present(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    reading_t *reading = context;
    const uint8_t *bytes = sqlite3_column_blob(row, 1);
    const Warren__EntityState *state =
        codec_unpack(reading->arena, &warren__entity_state__descriptor, bytes,
                     (size_t)sqlite3_column_bytes(row, 1));
    reading->extract->template_ = read_text(reading->arena, row, 0);
    reading->extract->has_count = state != NULL;
    reading->extract->count = state != NULL ? state->entries : 0;
    return true;
}

Warren__LedgerExtract *ledger_read_item(sqlite3 *db, const char *item, uint32_t newest,
                                        arena_t *arena, GError **error)
{
    Warren__LedgerExtract *extract = arena_alloc_raw(arena, sizeof(*extract));
    warren__ledger_extract__init(extract);
    reading_t reading = {.arena = arena, .extract = extract};
    int64_t moves = 0;
    g_autoptr(sqlite3_stmt) present = prepare_for(db, PRESENT, item, error);
    if (present == NULL || !database_each_row(present, read_present, &reading, error) ||
        !database_query_number(db, MOVES, &moves, error)) {
        return NULL;
    }
    extract->moves = (uint64_t)moves;

    g_autoptr(sqlite3_stmt) query = prepare_for(db, OF_ITEM, item, error);
    if (query == NULL) {
        return NULL;
    }
    sqlite3_bind_int64(query, 2, newest);
    extract->entries = read_all(query, read_entry, arena, &extract->n_entries, error);
    return extract->entries != NULL ? extract : NULL;
}
