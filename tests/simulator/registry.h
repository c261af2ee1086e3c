/* Stands in for etcd and for the bus's pings: it brings each process's directory up to date, late
 * and at its own pace. */
#pragma once

#include "tests/simulator/process.h"

#define REGISTRY_CLUSTER "simulated"

typedef struct registry registry_t;

registry_t *registry_new(void);
void registry_free(registry_t *registry);

bool registry_is_up(const sim_t *sim);
void registry_go_down(sim_t *sim, int64_t ms);

/* The epoch that the shard may serve that file under, or 0 if it is refused. */
uint64_t registry_judge(sim_t *sim, const sim_process_t *shard, const store_identity_t *identity);
uint64_t registry_epoch(const sim_t *sim, const sim_process_t *shard);

/* Fills a new directory; and later records that its process serves, or has died. */
void registry_join(sim_t *sim, sim_process_t *process);
void registry_list(sim_t *sim, sim_process_t *process);
void registry_unlist(sim_t *sim, const sim_process_t *process);

/* Who can reach whom changes now, and again in `ms`. */
void registry_expect_silence(sim_t *sim, int64_t ms);

/* Called after each step. */
void registry_notice_changes(sim_t *sim);
