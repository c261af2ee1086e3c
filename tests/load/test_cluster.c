/* `warren load` against a real cluster, on loopback and on separate hosts. */
#include "tests/load/hosts.h"
#include "tests/load/long_run.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"
#include "tests/support/web_client.h"

#include <signal.h>

TestSuite(load_cluster, .timeout = TEST_TIMEOUT_S);

#define NO_RATE_LIMIT "--set", "limits.commands_per_second=0"
#define BEFORE_HANDOFFS " waiting " /* In a line of progress. */

/* Every step is a handoff. */
static const char ferry[] =
    "world: {name: Test, start: east}\n"
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"
    "items: [{id: ruby, name: a ruby}]\n"
    "rooms:\n"
    "  - {id: east, zone: near, exits: [{direction: west, to: west}], loot: [{item: ruby}]}\n"
    "  - {id: west, zone: far, exits: [{direction: east, to: east}], loot: [{item: ruby}]}\n";

enum {
    HEALTH_POLL_US = 20000,
};

enum {
    HOST_ETCD,
    HOST_GATEWAY,
    HOST_SHARD_0,
    HOST_SHARD_1,
    HOST_COUNT,
};

Test(load_cluster, bots_are_spread_over_the_gateways_and_resume_when_one_dies)
{
    g_autoptr(cluster_t) cluster = cluster_new(ferry, 1);
    cluster_start_shard(cluster, 0, NULL);
    cluster_start_shard(cluster, 1, NULL);
    g_autoptr(outcome_t) early = cluster_run(cluster, "load", "--json");
    assert_contains(early->out, "no gateway");

    process_t *doomed = cluster_start_gateway(cluster, NO_RATE_LIMIT);
    cluster_start_gateway(cluster, NO_RATE_LIMIT);
    long_run_t run = long_run_start("--etcd", cluster->etcd, "--key", cluster->key);
    process_kill(doomed);
    long_run_await(&run, " 10 players");
    kill(run.pid, SIGINT);

    g_autoptr(json_t) report = long_run_report(&run, 1);
    cr_assert_eq(json_count(report, "disconnects"), 5);
    cr_assert_eq(json_count(report, "resumes"), 5);
    cr_assert_gt(json_count(report, "handoffs"), 0);
    const json_t *go = json_object_get(json_object_get(report, "by_action"), "go");
    cr_assert_eq(json_count(go, "errors"), 0);
    cr_assert_null(json_object_get(json_object_get(report, "errors_by_kind"), "unanswered"));
    cluster_stop_and_audit(cluster);
}

static void await_health(const process_t *gateway, const char *status_line)
{
    for (;; g_usleep(HEALTH_POLL_US)) {
        g_autofree char *response = web_fetch(gateway->web_port, "GET /healthz HTTP/1.1\r\n\r\n");
        if (g_str_has_prefix(response, status_line)) {
            return;
        }
    }
}

/* Returns the gateway, on whose host the test then is. */
static process_t *start_apart(cluster_t *cluster, const hosts_t *hosts)
{
    g_free(cluster->etcd);
    cluster->etcd = g_strdup_printf("http://%s:2379", hosts_enter(hosts, HOST_ETCD));
    cluster_start_etcd(cluster);
    for (uint32_t shard = 0; shard < 2; shard++) {
        const char *address = hosts_enter(hosts, HOST_SHARD_0 + shard);
        cluster_start_shard(cluster, shard, "--bus", "0.0.0.0:7000", "--advertise", address);
    }
    const char *address = hosts_enter(hosts, HOST_GATEWAY);
    return cluster_start_gateway(cluster, "--bus", "0.0.0.0:7000", "--advertise", address, "--web",
                                 "0.0.0.0:8080", NO_RATE_LIMIT);
}

Test(load_cluster, a_link_that_is_cut_during_handoffs_and_healed_loses_nobody)
{
    const char *obstacle = NULL;
    g_autoptr(hosts_t) hosts = hosts_new(HOST_COUNT, &obstacle);
    if (hosts == NULL) {
        /* Not cr_log_warn: after a warning, Criterion fails the whole run. */
        g_printerr("The test of separate hosts is skipped: %s\n", obstacle);
        cr_skip_test("%s", obstacle);
    }
    hosts_enter(hosts, HOST_ETCD);
    g_autoptr(cluster_t) cluster = cluster_new_without_etcd(ferry, 1);
    const process_t *gateway = start_apart(cluster, hosts);
    long_run_t run = long_run_start("--etcd", cluster->etcd, "--key", cluster->key, "--scenario",
                                    "roam", "--rate", "40");

    hosts_plug(hosts, HOST_SHARD_1, false);
    await_health(gateway, "HTTP/1.1 503");
    long handoffs = long_run_await(&run, BEFORE_HANDOFFS);
    cr_assert_gt(handoffs, 0);
    hosts_plug(hosts, HOST_SHARD_1, true);
    await_health(gateway, "HTTP/1.1 200");
    while (long_run_await(&run, BEFORE_HANDOFFS) == handoffs) {
    }
    kill(run.pid, SIGINT);

    /* A step is answered only on arrival, so a traveller who was lost would leave one unanswered.
     */
    g_autoptr(json_t) report = long_run_report(&run, -1);
    json_t *errors = json_object_get(report, "errors_by_kind");
    json_object_del(errors, "unavailable");
    cr_assert_eq(json_object_size(errors), 0, "%s", json_dumps(errors, 0));
    cr_assert_eq(json_count(report, "disconnects"), 0);
    cluster_stop_and_audit(cluster);
}
