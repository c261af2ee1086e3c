/* What the agent's files share. */
#pragma once

#include "cluster/agent.h"

#include <pthread.h>

struct agent {
    etcd_t *etcd;
    directory_t *directory;
    Warren__Listing self; /* With the world that is served at this step. */
    const shard_duties_t *duties;
    void (*learn_cluster)(void *context, const char *cluster);
    void *context;
    arena_t *scratch; /* For one step. */

    pthread_t thread;
    bool has_thread;
    int wake; /* These three are eventfds. */
    int stop;
    int end;
    char *end_reason;
    bool is_stopping;

    int64_t renew_at_ms;
    int64_t failing_since_ms; /* 0 while etcd answers. */
    bool has_reported_loss;

    char *cluster; /* NULL until a gateway has seen one. */
    uint64_t load_count;
    bool is_in_doubt; /* The placements on record may lack some that were there. */
    uint64_t published_roster_version;
    int64_t record_batch_at_ms;
    char *announced_digest; /* Of the last world whose name and greeting were put on record. */
    bool is_placing;
    bool has_reported_hold;
};

/* Takes into the directory what has changed in etcd, or sets `end_reason`. */
bool agent_absorb(agent_t *agent, GError **error);

/* Fills `txn` with the next writes that etcd needs, if any. */
void agent_plan(agent_t *agent, etcd_txn_t *txn);
