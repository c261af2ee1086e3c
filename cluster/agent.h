/* The thread that keeps etcd and this process's directory in step. It works from how things
 * stand, never from what has happened, so it mends a lost reply, a lost lease and an emptied etcd
 * in the same way. Nothing else in the process ever waits for it. */
#pragma once

#include "cluster/directory.h"
#include "cluster/etcd.h"
#include "messages/etcd.pb-c.h"

typedef struct agent agent_t;

/* The functions are called on the agent's thread. */
typedef struct {
    const Warren__ClusterRecord *cluster;
    const Warren__ShardRecord *claim;
    void *context;
    uint64_t (*batch)(void *context);
    /* First placements for the actors that have none. */
    Warren__Placements *(*propose)(void *context, arena_t *arena);
} shard_duties_t;

/* Everything is borrowed until agent_stop. */
typedef struct {
    etcd_t *etcd;
    directory_t *directory;
    const Warren__Listing *self;
    const shard_duties_t *duties; /* NULL for a gateway. */
    /* Tells a gateway, on any thread, the first cluster id that it sees. */
    void (*learn_cluster)(void *context, const char *cluster);
    void *context;
} agent_options_t;

/* Returns once the node is listed and all that it knows is on record. Returns NULL with no error
 * if etcd's link is interrupted first. */
agent_t *agent_start(const agent_options_t *options, GError **error);

/* Readable once the node must not go on: a shard has been taken over, or the cluster in etcd is
 * no longer the one that the node knew. agent_end_reason then tells which. */
int agent_end_descriptor(const agent_t *agent);
const char *agent_end_reason(const agent_t *agent);

/* Records the last batch and unlists the node, if etcd answers within a second. Then frees the
 * agent, which may be NULL. */
void agent_stop(agent_t *agent);
