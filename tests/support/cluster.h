/* A real cluster on free loopback ports: etcd, and `warren shard` and `warren gateway` processes.
 * The cluster owns every process that is started through it, and has a folder of its own. */
#pragma once

#include "tests/support/process.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ETCD_MEMBERS_MAX = 3,
};

typedef struct {
    scratch_t *scratch;
    const char *world; /* These three may be changed between starts. */
    const char *data;  /* All shards share it. */
    const char *key;
    char *etcd; /* For --etcd. */

    int members;
    uint16_t client_ports[ETCD_MEMBERS_MAX];
    uint16_t peer_ports[ETCD_MEMBERS_MAX];
    process_t *etcd_members[ETCD_MEMBERS_MAX];
    GArray *reservations;
    GPtrArray *processes;
} cluster_t;

/* `world` is the text of a world's file, such as ISLE. It returns with etcd serving. */
cluster_t *cluster_new(const char *world, int etcd_members);

/* The same, with etcd's ports chosen but none of its members started. */
cluster_t *cluster_new_without_etcd(const char *world, int etcd_members);

/* Stops the nodes that still run, and asserts that they exit with 0. */
void cluster_free(cluster_t *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cluster_t, cluster_free)

/* Starts the members that are not running, on the data that they had, and waits until etcd
 * serves. Kill one with process_kill. */
void cluster_start_etcd(cluster_t *cluster);

/* Starts one with more arguments, which end in NULL, and returns at once. */
process_t *cluster_spawn_etcd_member(cluster_t *cluster, int member, const char *const *arguments);

/* Kills all members, and removes their data. */
void cluster_wipe_etcd(cluster_t *cluster);

/* These return at once. `arguments` end in NULL, and override the usual ones. */
process_t *cluster_spawn_shard_with(cluster_t *cluster, uint32_t id, const char *const *arguments);
process_t *cluster_spawn_gateway_with(cluster_t *cluster, const char *const *arguments);
#define cluster_spawn_shard(cluster, id, ...) \
    cluster_spawn_shard_with(cluster, id, (const char *const[]){__VA_ARGS__, NULL})
#define cluster_spawn_gateway(cluster, ...) \
    cluster_spawn_gateway_with(cluster, (const char *const[]){__VA_ARGS__, NULL})

/* These return once the node is ready. Pass NULL for no more arguments. */
#define cluster_start_shard(...) process_await_ready(cluster_spawn_shard(__VA_ARGS__))
#define cluster_start_gateway(...) process_await_ready(cluster_spawn_gateway(__VA_ARGS__))

/* Runs `warren COMMAND --etcd URL --key FILE WORDS...` to its end. */
outcome_t *cluster_run_with(const cluster_t *cluster, const char *command,
                            const char *const *words);
#define cluster_run(cluster, command, ...) \
    cluster_run_with(cluster, command, (const char *const[]){__VA_ARGS__, NULL})

/* Runs `warren admin --json`, and asserts that it succeeds. */
json_t *cluster_admin_json(outcome_t *outcome);
#define cluster_admin(cluster, ...) \
    cluster_admin_json(cluster_run(cluster, "admin", "--json", __VA_ARGS__))

/* The shard that has the room now. */
json_int_t cluster_shard_of(const cluster_t *cluster, const char *room);

/* Stops the nodes, and asserts that `warren audit` passes on the data. */
void cluster_stop_and_audit(cluster_t *cluster);
