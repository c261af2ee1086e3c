/* Notes in a journal how the cluster has changed between one look and the next: nodes, placements
 * and stores. It looks only when a watcher asks, and forgets all when none has for a while. */
#pragma once

#include "cluster/directory.h"
#include "messages/address.h"
#include "messages/admin.pb-c.h"
#include "messages/journal.h"

typedef struct sight sight_t;

/* All zeros is one that has not looked. */
typedef struct {
    journal_t journal;
    sight_t *sight; /* The directory at the last look. */
    bool is_failing[SHARDS_MAX];
    int64_t ask_stores_at_ms;
} lookout_t;

void lookout_clear(lookout_t *lookout);

/* Returns when to call again. */
int64_t lookout_tidy(lookout_t *lookout, int64_t now_ms);

/* The first look notes nothing. Read the journal after it, which starts the lease. */
void lookout_look(lookout_t *lookout, const directory_t *directory, int64_t now_ms);
void lookout_take_stats(lookout_t *lookout, const Warren__Stats *stats, int64_t now_ms);
