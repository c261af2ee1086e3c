/* A shard's write queue: the station at "store:N".
 *
 * Each turn commits all waiting Writes as one transaction and then tells their workers. It also
 * answers Load, Find and the AdminRequests for stores, each to the envelope's sender.
 * It rings the stored alarms. While a backup has it hold, Writes wait.
 *
 * When a commit fails, the queue tries that same batch until it succeeds, and later Writes wait
 * behind it. The queue drops nothing and has no limit of its own: each worker limits its
 * uncommitted bytes. */
#pragma once

#include "messages/station.h"
#include "storage/store.h"

enum {
    WRITE_QUEUE_RETRY_MS = 200,
    WRITE_QUEUE_COMPLAINT_MS = 5000, /* Between log lines while commits or foldings fail. */
    /* With no writes, the ledger is looked at this often, and pruned once it is this far behind. */
    WRITE_QUEUE_PRUNE_LOOK_MS = 60000,
    WRITE_QUEUE_PRUNE_PAUSE_MS = 20, /* Between commits that only prune. */
    /* Between foldings of the log. Each copies a page once, however often it was rewritten. */
    WRITE_QUEUE_FOLD_PAUSE_MS = 1000,
    HISTORY_NEWEST_MAX = 1000, /* Entries in an answer, besides the item's first. */
};

typedef struct write_queue write_queue_t;

/* Borrows `store`, which must outlive the queue. */
write_queue_t *write_queue_new(store_t *store, uint32_t shard);
void write_queue_free(write_queue_t *queue);

/* Borrows `limits`. Without them, the ledger is never pruned. */
void write_queue_limit_ledger(write_queue_t *queue, const Warren__LedgerConfig *limits);

/* Without this, no alarm rings. Borrows `workers`, the mailboxes of the shard's in their order. */
void write_queue_ring_alarms(write_queue_t *queue, const GPtrArray *workers);

station_t write_queue_station(write_queue_t *queue);
