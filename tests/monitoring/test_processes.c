/* Status, metrics and watch, as an operator sees them on a real cluster. */
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static cluster_t *cluster;
static process_t *shards[2];
static process_t *gateway;

static void set_up(void)
{
    cluster = cluster_new(ISLE, 1);
    shards[0] = cluster_start_shard(cluster, 0, NULL);
    shards[1] = cluster_start_shard(cluster, 1, NULL);
    gateway = cluster_start_gateway(cluster, NULL);
}

static void tear_down(void)
{
    cluster_free(cluster);
}

TestSuite(monitoring, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static char *scrape(uint16_t port)
{
    return web_fetch(port, "GET /metrics HTTP/1.0\r\n\r\n");
}

Test(monitoring, each_process_serves_its_own_metrics_on_its_private_port_alone)
{
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    telnet_client_command(ada, "down");
    stream_t stalled = stream_connect(shards[1]->metrics_port);
    stream_write(&stalled, "GET /met", strlen("GET /met"));

    g_autofree char *of_shard = scrape(shards[1]->metrics_port);
    assert_contains(of_shard, "Content-Type: text/plain; version=0.0.4");
    assert_contains(of_shard, "\nwarren_worker_players{shard=\"1\",worker=\"0\"} 1\n");
    assert_contains(of_shard, "\n# TYPE warren_store_commits_total counter\n");
    assert_contains(of_shard, "\nwarren_store_failing{shard=\"1\"} 0\n");
    assert_contains(of_shard, "\nprocess_open_fds ");
    assert_lacks(of_shard, "shard=\"0\"");
    assert_lacks(of_shard, "\nwarren_bus_sent_bytes_total 0\n");
    stream_close(&stalled);

    process_stop(shards[0]);
    process_await_log(gateway, " is down: ");
    g_autofree char *of_gateway = scrape(gateway->metrics_port);
    assert_contains(of_gateway, "\nwarren_gateway_players 1\n");
    assert_contains(of_gateway, "\nwarren_peers{state=\"up\"} 1\n");
    g_autofree char *in_public = scrape(gateway->web_port);
    assert_contains(in_public, " 404 ");
}

static GPid start_watching(stream_t *output)
{
    const char *argv[] = {program_path(), "admin",      "--etcd", cluster->etcd,
                          "--key",        cluster->key, "watch",  NULL};
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    GPid pid = 0;
    cr_assert(g_spawn_async_with_fds(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                     program_die_with_parent, NULL, &pid, -1, ends[1], ends[1],
                                     NULL));
    close(ends[1]);
    *output = (stream_t){.descriptor = ends[0], .unread = g_string_new(NULL)};
    return pid;
}

static void await_line(stream_t *output, const char *text)
{
    g_autofree char *read = stream_take_through(output, text);
    cr_assert_not_null(read, "the watcher ended before: %s", text);
}

Test(monitoring, watch_and_status_show_a_shard_dying_and_coming_back)
{
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    stream_t output;
    GPid watcher = start_watching(&output);
    await_line(&output, "Watching.");
    telnet_client_command(ada, "down");
    await_line(&output, "Z move player=Ada from_room=hall from_shard=0 room=cave shard=1\n");

    process_kill(shards[1]);
    await_line(&output, "Z node_down node=shard:1 epoch=");
    g_autoptr(json_t) status = cluster_admin(cluster, "status");
    const json_t *dead = json_array_get(json_object_get(status, "shards"), 1);
    cr_assert_str_eq(json_string_value(json_object_get(dead, "state")), "down");
    cr_assert_eq(json_count(dead, "rooms"), 2);
    cr_assert_eq(json_count(status, "players"), 1);
    cluster_start_shard(cluster, 1, NULL);
    await_line(&output, "Z node_up node=shard:1 epoch=");

    /* The watcher was reading through shard 0. */
    process_stop(shards[0]);
    await_line(&output, "connecting again");
    g_clear_pointer(&ada, telnet_client_free);
    await_line(&output, "Z logout player=Ada");

    int wait_status = -1;
    kill(watcher, SIGINT);
    waitpid(watcher, &wait_status, 0);
    cr_assert_eq(wait_status, 0);
    stream_close(&output);
}
