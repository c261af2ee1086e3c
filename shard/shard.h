/* A shard: one store's write queue, and some workers. */
#pragma once

#include "shard/worker.h"
#include "storage/store.h"

typedef struct shard shard_t;

/* Builds the stations, and rouses the actors that have mail to send and the rooms that have left
 * the world. Borrows `store`. */
shard_t *shard_new(const worker_options_t *options, uint32_t workers, store_t *store,
                   GError **error);

/* The write queue's station, then the workers'. Tests drive these themselves. */
size_t shard_station_count(const shard_t *shard);
station_t shard_station(const shard_t *shard, size_t index);

/* Gives each station a thread, and starts the watchdog. */
bool shard_start(shard_t *shard, GError **error);

/* Has the workers begin to save, so that several shards can do so at once. */
void shard_ask_to_stop(shard_t *shard);

/* Stops its threads, if any, and frees it. False if the disk would not take the last writes,
 * none of which had been acknowledged. */
bool shard_close(shard_t *shard);
