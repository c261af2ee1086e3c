/* A real cluster in a venue: etcd, two shards and a gateway, on free loopback ports. */
#pragma once

#include "bench/peers.h"

enum {
    CLUSTER_SHARDS = 2,
};

typedef struct {
    admin_target_t target;
    process_t *etcd;
    process_t *shards[CLUSTER_SHARDS];
} cluster_t;

/* The gateway becomes the venue's process. Clear `cluster` even if this fails. */
bool cluster_start(cluster_t *cluster, venue_t *venue, GError **error);
void cluster_clear(cluster_t *cluster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cluster_t, cluster_clear)
