/* Asks the stations of this process for their counters, and waits for the answers.
 *
 * Threads: one at a time. */
#pragma once

#include "cluster/directory.h"
#include "messages/admin.pb-c.h"

typedef struct stats_poll stats_poll_t;

stats_poll_t *stats_poll_new(directory_t *directory, GError **error);
void stats_poll_free(stats_poll_t *poll);

/* The answers, in `arena`, that came within a second. `*silent` is how many did not. */
const Warren__Stats *stats_poll_take(stats_poll_t *poll, arena_t *arena, unsigned *silent);
