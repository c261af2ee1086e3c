/* Adds to the ledger and prunes it. The caller runs the transaction. For storage/ only.
 *
 * Entries are appended to `ledger_recent`, which has no index, so a commit's entries share a page
 * or two. From time to time a commit files them all in `ledger_filed`, by room, item and age. That
 * rewrites several pages for each room, but no more for many entries than for one.
 *
 * A room's entries have consecutive serials, and only its earliest are ever pruned. */
#pragma once

#include "messages/config.pb-c.h"
#include "messages/stored.pb-c.h"
#include "storage/database.h"

enum {
    /* A commit files the recent entries if the last filing is this long ago, or if there are more
     * than this many. Both keep the commit short. */
    LEDGER_FILE_EVERY_MS = 250,
    LEDGER_RECENT_ENTRIES_MAX = 4096,
    /* It then prunes at most this many entries more than it has filed. */
    LEDGER_SLICE_ENTRIES = 256,
};

typedef struct {
    const Warren__LedgerConfig *limits; /* NULL keeps everything. */
    int64_t now_ms;
} retention_t;

typedef struct ledger_writer ledger_writer_t;

/* Borrows `db` and `retention`, which must outlive the writer. */
ledger_writer_t *ledger_writer_new(sqlite3 *db, const retention_t *retention, GError **error);
void ledger_writer_free(ledger_writer_t *writer);

/* Each transaction has any number of applies, and one finish. If it is not committed, the writer
 * no longer matches the file, and can only be freed. */
bool ledger_writer_apply(ledger_writer_t *writer, const char *actor, const Warren__Rows *rows,
                         GError **error);
bool ledger_writer_finish(ledger_writer_t *writer, GError **error);

/* Whether there are too many entries, or any has been too old for `grace_ms`. If so, the next
 * finish prunes. */
bool ledger_writer_is_behind(ledger_writer_t *writer, int64_t grace_ms);
