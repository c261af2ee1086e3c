#include "storage/alarm_reader.h"

typedef enum {
    LIST,
    FIND,
    STATEMENT_COUNT,
} statement_t;

/* The condition of the index `actors_by_alarm`. */
#define RINGS "alarm_at_ms IS NOT NULL AND moved_to IS NULL"

static const char *const SQL[STATEMENT_COUNT] = {
    [LIST] = ("SELECT alarm_at_ms, address FROM actors WHERE " RINGS
              " AND (alarm_at_ms, address) > (?, ?) AND typeof(alarm_at_ms) = 'integer'"
              " ORDER BY alarm_at_ms, address LIMIT ?"),
    [FIND] = "SELECT alarm_at_ms FROM actors WHERE address = ? AND " RINGS,
};

struct alarm_reader {
    sqlite3_stmt *statements[STATEMENT_COUNT];
};

typedef struct {
    arena_t *arena;
    GArray *alarms;
} listing_t;

alarm_reader_t *alarm_reader_new(sqlite3 *db, GError **error)
{
    alarm_reader_t *reader = g_new0(alarm_reader_t, 1);
    if (!database_prepare_all(db, SQL, reader->statements, STATEMENT_COUNT, error)) {
        alarm_reader_free(reader);
        return NULL;
    }
    return reader;
}

void alarm_reader_free(alarm_reader_t *reader)
{
    if (reader != NULL) {
        database_finalize_all(reader->statements, STATEMENT_COUNT);
        g_free(reader);
    }
}

static bool add_alarm(void *context, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    const listing_t *listing = context;
    stored_alarm_t alarm = {.at_ms = sqlite3_column_int64(row, 0),
                            .actor = arena_strdup(listing->arena, database_text(row, 1))};
    g_array_append_val(listing->alarms, alarm);
    return true;
}

GArray *alarm_reader_list(alarm_reader_t *reader, stored_alarm_t after, size_t count_max,
                          arena_t *arena, GError **error)
{
    g_autoptr(GArray) alarms = g_array_new(false, false, sizeof(stored_alarm_t));
    listing_t listing = {.arena = arena, .alarms = alarms};
    sqlite3_stmt *query = reader->statements[LIST];
    sqlite3_bind_int64(query, 1, after.at_ms);
    database_bind_text(query, 2, after.actor);
    sqlite3_bind_int64(query, 3, (int64_t)count_max);
    return database_each_row(query, add_alarm, &listing, error) ? g_steal_pointer(&alarms) : NULL;
}

static bool read_time(void *at_ms, sqlite3_stmt *row, G_GNUC_UNUSED GError **error)
{
    *(int64_t *)at_ms = sqlite3_column_int64(row, 0);
    return true;
}

bool alarm_reader_find(alarm_reader_t *reader, const char *actor, int64_t *at_ms, GError **error)
{
    *at_ms = STORE_NO_ALARM;
    database_bind_text(reader->statements[FIND], 1, actor);
    return database_each_row(reader->statements[FIND], read_time, at_ms, error);
}
