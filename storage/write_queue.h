/* A shard's write queue: the station at "store:N".
 *
 * Each turn commits all waiting Writes as one transaction and then tells their workers. It also
 * answers Load, Find and the `stats` and `backup` AdminRequests, each to the envelope's sender.
 * While a backup has it hold, Writes wait.
 *
 * When a commit fails, the queue tries that same batch until it succeeds, and later Writes wait
 * behind it. The queue drops nothing and has no limit of its own: each worker limits its
 * uncommitted bytes. */
#pragma once

#include "messages/station.h"
#include "storage/store.h"

enum {
    WRITE_QUEUE_RETRY_MS = 200,
    WRITE_QUEUE_COMPLAINT_MS = 5000, /* Between log lines while commits fail. */
};

typedef struct write_queue write_queue_t;

/* Borrows `store`, which must outlive the queue. */
write_queue_t *write_queue_new(store_t *store, uint32_t shard);
void write_queue_free(write_queue_t *queue);

station_t write_queue_station(write_queue_t *queue);
