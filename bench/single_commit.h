/* The peer of the durable workloads: plain SQLite, with one synced commit for each action. */
#pragma once

#include "bench/workload.h"

/* Moves an item of each of the venue's players in turn, in its folder and on its core. It fails
 * if the folder is held in memory, where a sync costs nothing. */
bool single_commit_run(const bench_t *bench, const venue_t *venue, double *per_second,
                       GError **error);
