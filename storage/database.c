#include "storage/database.h"

#include "messages/errors.h"
#include "storage/printable.h"

#include <errno.h>
#include <pthread.h>

/* Counting its memory would have every shard's thread take one lock for each allocation. */
static void configure_library(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

sqlite3 *database_open(const char *path, database_access_t access, GError **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_library);
    g_autofree char *escaped = g_uri_escape_string(path, NULL, FALSE);
    g_autofree char *uri = g_strconcat(
        "file:", escaped, access == DATABASE_READ_IMMUTABLE ? "?immutable=1" : "", NULL);
    int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                (access == DATABASE_WRITE ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
    g_autoptr(sqlite3) db = NULL;
    if (sqlite3_open_v2(uri, &db, flags, NULL) != SQLITE_OK) {
        database_failed(db, error);
        return NULL;
    }
    if (access == DATABASE_WRITE && sqlite3_db_readonly(db, "main") == 1) {
        error_set(error, "the file is read-only");
        return NULL;
    }
    return g_steal_pointer(&db);
}

bool database_failed(sqlite3 *db, GError **error)
{
    /* sqlite3_system_errno misses what goes wrong in a COMMIT, such as a quota being reached. */
    int cause = errno;
    int code = sqlite3_errcode(db);
    g_autofree char *message = printable(sqlite3_errmsg(db));
    if (code == SQLITE_BUSY) {
        return FAIL(error, "%s by another program, such as sqlite3", message);
    }
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
        return FAIL(error, "%s (%s)", message, g_strerror(cause));
    }
    return FAIL(error, "%s", message);
}

bool database_execute(sqlite3 *db, const char *sql, GError **error)
{
    errno = 0;
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || database_failed(db, error);
}

sqlite3_stmt *database_prepare(sqlite3 *db, const char *sql, GError **error)
{
    sqlite3_stmt *statement = NULL;
    errno = 0;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK) {
        database_failed(db, error);
    }
    return statement;
}

bool database_prepare_all(sqlite3 *db, const char *const *sql, sqlite3_stmt **statements,
                          size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        statements[i] = database_prepare(db, sql[i], error);
        if (statements[i] == NULL) {
            return false;
        }
    }
    return true;
}

void database_finalize_all(sqlite3_stmt **statements, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sqlite3_finalize(statements[i]);
    }
}

bool database_each_row(sqlite3_stmt *statement, database_visit_t visit, void *context,
                       GError **error)
{
    errno = 0;
    int status = sqlite3_step(statement);
    while (status == SQLITE_ROW && (visit == NULL || visit(context, statement, error))) {
        status = sqlite3_step(statement);
    }
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        database_failed(sqlite3_db_handle(statement), error);
    }
    sqlite3_reset(statement);
    return status == SQLITE_DONE;
}

bool database_run(sqlite3_stmt *statement, GError **error)
{
    return database_each_row(statement, NULL, NULL, error);
}

bool database_query(sqlite3 *db, const char *sql, database_visit_t visit, void *context,
                    GError **error)
{
    g_autoptr(sqlite3_stmt) statement = database_prepare(db, sql, error);
    return statement != NULL && database_each_row(statement, visit, context, error);
}

bool database_query_number(sqlite3 *db, const char *sql, int64_t *number, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = database_prepare(db, sql, error);
    if (statement == NULL) {
        return false;
    }
    int status = sqlite3_step(statement);
    if (status == SQLITE_DONE) {
        return FAIL(error, "\"%s\" gave no row", sql);
    }
    if (status != SQLITE_ROW) {
        return database_failed(db, error);
    }
    *number = sqlite3_column_int64(statement, 0);
    return true;
}

void database_roll_back(sqlite3 *db)
{
    if (!sqlite3_get_autocommit(db)) {
        database_execute(db, "ROLLBACK", NULL);
    }
}

void database_bind_text(sqlite3_stmt *statement, int parameter, const char *text)
{
    sqlite3_bind_text(statement, parameter, text, -1, SQLITE_STATIC);
}

const char *database_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text != NULL ? (const char *)text : "";
}
