/* SQLite calls that fail with a GError. For storage/ only. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close_v2)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

typedef enum {
    DATABASE_WRITE,
    DATABASE_READ,
    /* Takes no lock and makes no file, but sees nothing of a write-ahead log. */
    DATABASE_READ_IMMUTABLE,
} database_access_t;

/* Opens a file that exists. */
sqlite3 *database_open(const char *path, database_access_t access, GError **error);

/* Sets the error from the connection's last call, and is false. */
bool database_failed(sqlite3 *db, GError **error);

bool database_execute(sqlite3 *db, const char *sql, GError **error);
sqlite3_stmt *database_prepare(sqlite3 *db, const char *sql, GError **error);

/* Fills `statements` from `sql`. After a failure too, they are for database_finalize_all. */
bool database_prepare_all(sqlite3 *db, const char *const *sql, sqlite3_stmt **statements,
                          size_t count, GError **error);
void database_finalize_all(sqlite3_stmt **statements, size_t count);

/* Returning false, with the error set, ends the query. */
typedef bool (*database_visit_t)(void *context, sqlite3_stmt *row, GError **error);

/* Runs a statement to its end and resets it. `visit` may be NULL. */
bool database_each_row(sqlite3_stmt *statement, database_visit_t visit, void *context,
                       GError **error);
bool database_run(sqlite3_stmt *statement, GError **error);

/* As database_each_row, for SQL that is run once. */
bool database_query(sqlite3 *db, const char *sql, database_visit_t visit, void *context,
                    GError **error);

/* The first column of a query that must give a row. */
bool database_query_number(sqlite3 *db, const char *sql, int64_t *number, GError **error);

/* Ends the transaction, unless SQLite already has, as it does after some errors. */
void database_roll_back(sqlite3 *db);

/* Borrows `text`, which may be NULL, until the statement has run. */
void database_bind_text(sqlite3_stmt *statement, int parameter, const char *text);

/* Never NULL. It lasts until the next row. */
const char *database_text(sqlite3_stmt *row, int column);
