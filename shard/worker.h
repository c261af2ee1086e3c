/* A worker: the station that hosts some of a shard's actors.
 *
 * It loads an actor when a message comes for it, gives each a fair share per turn, wakes it at
 * its deadline, and unloads it when it has been idle for a while. It never waits for anything. */
#pragma once

#include "cluster/directory.h"
#include "messages/config.pb-c.h"
#include "messages/station.h"
#include "shard/edition.h"
#include "shard/watchdog.h"

typedef struct worker worker_t;

/* The pointers must outlive the worker. */
typedef struct {
    edition_t *edition;
    directory_t *directory;
    const Warren__ShardConfig *config;
    uint64_t seed;
    uint32_t shard;
    const Warren__LedgerConfig *ledger;
} worker_options_t;

worker_t *worker_new(const worker_options_t *options, uint32_t index);
void worker_free(worker_t *worker);

station_t worker_station(worker_t *worker);

/* Loads an actor, if it is this worker's, so that it sends the mail that it has stored. */
void worker_rouse(worker_t *worker, const char *address);

/* Loads a room that has left the world, if it is this worker's, so that it gives up what is a
 * player's. Nobody else would load it again. It waits its turn among those that alarms load. */
void worker_visit_removed(worker_t *worker, const char *address);

/* Other threads may read it while the worker lives. */
const pulse_t *worker_pulse(const worker_t *worker);
