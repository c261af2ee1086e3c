/* Players who each take two actions in turn, and wait for every reply. */
#pragma once

#include "bench/workload.h"
#include "cli/load/histogram.h"

typedef struct {
    const char *lines[2];
    /* With 0, all act at once and never rest. Otherwise one acts at a time, this far apart. */
    uint32_t pause_ms;
    uint32_t warm_up_actions; /* Measuring starts once each player has taken this many. */
} drill_plan_t;

typedef struct {
    double per_second;
    double cpu_us_per_action;
    double bytes_per_action; /* That the venue's process wrote to disk. */
    histogram_t latency;
    uint64_t *acknowledged; /* For each player, warm-up included. In the venue's arena. */
} drill_result_t;

/* Plays the venue's enlisted bots against its process, which it kills in mid-play at the end.
 * Any refusal is a failure. */
bool drill_run(const bench_t *bench, venue_t *venue, const drill_plan_t *plan,
               drill_result_t *result, GError **error);
