/* Decides which stored alarms ring when.
 *
 * An alarm rings when it is due, and again every RINGER_AGAIN_MS until its actor rewrites it.
 * Alarms go in two lanes, each earliest first and with a pace of its own: those that have only just
 * come due, and the rest. So a backlog holds up neither players nor fresh alarms. */
#pragma once

#include "storage/store.h"

enum {
    RINGER_PAUSE_MS = 20, /* Between rounds. */
    RINGER_FRESH_MS = 2000,
    RINGER_FRESH_PER_ROUND = 32,
    RINGER_OVERDUE_PER_ROUND = 16,
    RINGER_UNANSWERED_MAX = 256, /* In each lane. */
    RINGER_AGAIN_MS = 5000,
};

typedef struct ringer ringer_t;

typedef void (*ringer_ring_t)(void *context, const char *actor);

/* Borrows `store`. */
ringer_t *ringer_new(store_t *store, ringer_ring_t ring, void *context);
void ringer_free(ringer_t *ringer);

/* Call it after each commit. */
void ringer_note_commit(ringer_t *ringer, const Warren__ActorWrite *writes, size_t count);

/* Rings what it should. Returns when it next needs a turn, unless there is a commit before. */
int64_t ringer_turn(ringer_t *ringer, int64_t now_ms);
