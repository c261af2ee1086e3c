/* Turns an actor's changed Rows into SQL. The caller runs the transaction. For storage/ only. */
#pragma once

#include "messages/bus.pb-c.h"
#include "storage/database.h"
#include "storage/ledger_writer.h"

typedef struct row_writer row_writer_t;

/* Borrows `db` and `ledger`, which must outlive the writer. */
row_writer_t *row_writer_new(sqlite3 *db, ledger_writer_t *ledger, GError **error);
void row_writer_free(row_writer_t *writer);

bool row_writer_apply(row_writer_t *writer, const Warren__ActorWrite *write, GError **error);
