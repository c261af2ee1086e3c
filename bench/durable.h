/* What the workloads of pickups and of handoffs share. */
#pragma once

#include "bench/drill.h"
#include "storage/store.h"

enum {
    DURABLE_PLAYERS = 250,
};

typedef struct {
    const char *name; /* It starts the keys. */
    double ratio_min; /* The target, against a commit for each action. */
    drill_plan_t plan;
    /* YAML, in the venue's arena. Player P starts in peer_warren_room(P). */
    const char *(*world)(const venue_t *venue);
    /* How many of a player's actions are in the files of the two shards. */
    bool (*count_stored)(const venue_t *venue, store_t *const *stores, uint32_t player,
                         uint64_t *count, GError **error);
} durable_work_t;

/* Runs plain SQLite and then `warren run`, which it kills. Fails unless the audit is clean and
 * every acknowledged action is stored. */
bool durable_compare(const bench_t *bench, const durable_work_t *work, figures_t *figures,
                     GError **error);
