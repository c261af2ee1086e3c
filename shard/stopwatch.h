/* Times the turns of a worker's rooms. A worker has one only while someone asks for its reports,
 * so that otherwise no turn reads the clock. */
#pragma once

#include "shard/resident.h"

typedef struct stopwatch stopwatch_t;

stopwatch_t *stopwatch_new(int64_t now_ms);

/* It may be NULL. */
void stopwatch_free(stopwatch_t *stopwatch);

/* Calls resident_run. Returns whether reports are still wanted. */
bool stopwatch_run(stopwatch_t *stopwatch, resident_t *resident, household_t *house,
                   int64_t now_ms);

/* The busiest and the slowest few of `residents`, a table by address. */
Warren__RecentWork *stopwatch_report(stopwatch_t *stopwatch, GHashTable *residents, step_t *step,
                                     int64_t now_ms);
