/* The latest happenings of one station, for any number of watchers. It always counts them, but
 * keeps them only while it is being read, so it can tell a watcher exactly how many it missed. */
#pragma once

#include "messages/arena.h"
#include "messages/watch.pb-c.h"

#include <stdbool.h>

enum {
    JOURNAL_LEASE_MS = 10000,
    JOURNAL_KEPT_MAX = 32768,
    JOURNAL_READ_MAX = 2048, /* At one time, so that a read does not hold up the station. */
};

/* All zeros is an empty one that nobody reads. */
typedef struct {
    uint64_t next;
    uint64_t first_kept;
    Warren__Happening **ring; /* NULL while nobody reads. */
    int64_t read_at_ms;
} journal_t;

/* Forgets what it has kept, and keeps no more until it is read. */
void journal_clear(journal_t *journal);

/* Clears it if its lease has run out. Returns when to call again. */
int64_t journal_tidy(journal_t *journal, int64_t now_ms);

/* If nobody reads, counts one happening and returns true. Otherwise call journal_add. */
bool journal_skip(journal_t *journal);

/* Copies it. The journal must be being read. */
void journal_add(journal_t *journal, const Warren__Happening *happening);

/* What follows the cursor that `watch` has for `source`, and the next cursor. Renews the lease.
 * The result is in `arena`, and borrows from `source` and from the journal until that changes. */
Warren__Happenings *journal_read(journal_t *journal, const char *source, const Warren__Watch *watch,
                                 int64_t now_ms, arena_t *arena);

/* NULL if there is none. */
const Warren__Cursor *cursor_for(const char *source, Warren__Cursor *const *cursors, size_t count);
