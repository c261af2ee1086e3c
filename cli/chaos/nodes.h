/* A cluster of this process's own children: etcd, shards and gateways, on loopback ports that each
 * keeps across restarts. Only children that have not been reaped are ever signalled.
 *
 * Threads: the one that made it, whose end kills them all. */
#pragma once

#include "cli/admin_target.h"
#include "cli/chaos/findings.h"

typedef struct nodes nodes_t;

typedef struct {
    const char *world_path;
    const char *folder; /* For the data and a log of each node. */
    uint32_t shards;
    uint32_t gateways;
} nodes_plan_t;

/* Starts etcd. The first nodes_tend starts the rest. A node that ends by itself is a finding. */
nodes_t *nodes_new(const nodes_plan_t *plan, findings_t *findings, GError **error);

/* Kills and reaps whatever is left, for good. */
void nodes_kill_all(nodes_t *nodes);

/* Does that too. */
void nodes_free(nodes_t *nodes);

/* Notes who has ended or become ready, and starts and continues those who are due. */
void nodes_tend(nodes_t *nodes, int64_t now_ms);

/* The name of one that is down, starting or paused, or NULL if all serve. */
const char *nodes_find_unready(const nodes_t *nodes);

/* Shards are numbered from 0 here, and gateways follow. These two are false, and do nothing, if
 * the node is down, or for a pause if it is paused. */
uint32_t nodes_count(const nodes_t *nodes);
bool nodes_kill(nodes_t *nodes, uint32_t number, int64_t restart_at_ms);
bool nodes_pause(nodes_t *nodes, uint32_t number, int64_t continue_at_ms);

/* Asks shards and gateways to stop. Tend them until nodes_find_running is NULL. */
void nodes_stop(nodes_t *nodes);
const char *nodes_find_running(const nodes_t *nodes);

/* These never change, so any thread may read them. */
const admin_target_t *nodes_target(const nodes_t *nodes);
const char *nodes_bus(const nodes_t *nodes, uint32_t number);
const char *nodes_data_folder(const nodes_t *nodes);
