/* Adds to the `ledger` table and prunes it. The caller runs the transaction. For storage/ only.
 *
 * A room's entries have consecutive serials, and only its earliest are ever pruned. */
#pragma once

#include "messages/config.pb-c.h"
#include "messages/stored.pb-c.h"
#include "storage/database.h"

enum {
    /* A commit prunes at most this many entries more than it adds. */
    LEDGER_SLICE_ENTRIES = 256
};

typedef struct {
    const Warren__LedgerConfig *limits; /* NULL keeps everything. */
    int64_t now_ms;
} retention_t;

typedef struct ledger_writer ledger_writer_t;

/* Borrows `db` and `retention`, which must outlive the writer. */
ledger_writer_t *ledger_writer_new(sqlite3 *db, const retention_t *retention, GError **error);
void ledger_writer_free(ledger_writer_t *writer);

/* Each transaction has one begin, any number of applies, and one finish, which prunes. */
void ledger_writer_begin(ledger_writer_t *writer);
bool ledger_writer_apply(ledger_writer_t *writer, const char *actor, const Warren__Rows *rows,
                         GError **error);
bool ledger_writer_finish(ledger_writer_t *writer, GError **error);

/* Whether there are too many entries, or any has been too old for `grace_ms`. */
bool ledger_writer_is_behind(ledger_writer_t *writer, int64_t grace_ms);
