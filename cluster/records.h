/* A cluster's keys in etcd, and the messages under them. What is returned is in `arena`. */
#pragma once

#include "cluster/etcd.h"
#include "messages/arena.h"
#include "messages/etcd.pb-c.h"

#define KEY_CLUSTER "cluster"         /* ClusterRecord */
#define KEY_ROSTER "roster"           /* Roster */
#define KEYS_SHARDS "shards/"         /* ShardRecord, by shard */
#define KEYS_NODES "nodes/"           /* Listing, by name */
#define KEYS_PLACEMENTS "placements/" /* Placements, by the hash of their address */

enum {
    PLACEMENT_CHUNKS = 64,
};

const char *records_shard_key(uint32_t shard, arena_t *arena);
const char *records_node_key(const char *name, arena_t *arena);
const char *records_chunk_key(uint32_t chunk, arena_t *arena);

/* The message that belongs under `key`. NULL if it is absent, damaged or none of ours. */
void *records_read(const etcd_t *etcd, const char *key, arena_t *arena);

/* Fails if the key is one of ours and its value is damaged. */
bool records_check(const etcd_t *etcd, const char *key, GError **error);

/* Whether `key` has exactly this value. */
bool records_match(const etcd_t *etcd, const char *key, const ProtobufCMessage *value);

/* Sorted by name, and ended by NULL. */
Warren__Listing **records_listings(const etcd_t *etcd, arena_t *arena);

/* Those of all chunks. */
Warren__Placements *records_placements(const etcd_t *etcd, arena_t *arena);
