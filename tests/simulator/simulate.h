/* Runs one seed of the simulator. docs/testing.md is the manual. */
#pragma once

#include "content/world.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What a run covered. */
#define SIM_COUNTS(X)                                 \
    X(STEPS, "steps")                                 \
    X(COMMITS, "commits checked")                     \
    X(ACKNOWLEDGED, "durable actions acknowledged")   \
    X(HANDOFFS, "handoffs")                           \
    X(SHARD_HANDOFFS, "handoffs across shards")       \
    X(ACTOR_MOVES, "rooms and account buckets moved") \
    X(LOGINS, "password logins")                      \
    X(RESUMES, "resumes")                             \
    X(DOUBLE_LOGINS, "second logins")                 \
    X(BUSY_REFUSALS, "refusals by a full inbox")      \
    X(DROPPED, "envelopes dropped")                   \
    X(DELAYED, "envelopes delayed")                   \
    X(REPEATED, "envelopes repeated")                 \
    X(CUTS, "links cut")                              \
    X(PAUSES, "processes paused")                     \
    X(SHARD_CRASHES, "shard crashes")                 \
    X(CRASHES_IN_COMMITS, "of them, in a commit")     \
    X(POWER_CUTS, "of them, power cuts")              \
    X(LOST_WRITES, "unsynced disk writes lost")       \
    X(GATEWAY_CRASHES, "gateway crashes")             \
    X(DISK_FAULTS, "spells of failing commits")       \
    X(STALE_COPIES, "stale copies refused")           \
    X(REGISTRY_OUTAGES, "etcd outages")

#define SIM_COUNT_NAME(name, label) COUNT_##name,
enum {
    SIM_COUNTS(SIM_COUNT_NAME) COUNT_KINDS
};

typedef struct {
    char failure[1024];   /* Empty if the run passed. */
    uint64_t fingerprint; /* Of all that the bots heard, and when. */
    uint64_t counts[COUNT_KINDS];
} sim_result_t;

/* The world that all seeds play in. The caller owns it. */
world_t *simulate_world(void);

/* `trace` may be NULL. */
sim_result_t simulate(const world_t *world, uint32_t seed, FILE *trace);
