/* Reloads of real processes: a cluster whose shards each have a copy of the files, and --watch. */
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#include <stdio.h>

enum {
    POLL_US = 10000
};

TestSuite(reloading, .timeout = TEST_TIMEOUT_S);

static const char *write_copy(cluster_t *cluster, int shard, const char *old,
                              const char *replacement)
{
    g_autofree char *name = g_strdup_printf("copy%d.yaml", shard);
    g_autofree char *text = isle_with(old, replacement);
    return scratch_write(cluster->scratch, name, text);
}

static void write_copies(cluster_t *cluster, const char *old, const char *replacement)
{
    write_copy(cluster, 0, old, replacement);
    write_copy(cluster, 1, old, replacement);
}

static void await_greeting(const process_t *gateway, const char *greeting)
{
    for (bool is_there = false; !is_there; g_usleep(POLL_US)) {
        g_autoptr(telnet_client_t) client = telnet_client_open(gateway->telnet_port);
        is_there = strstr(telnet_client_text(client), greeting) != NULL;
    }
}

Test(reloading, a_cluster_switches_only_as_a_whole)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    cluster->world = write_copy(cluster, 0, "Isle", "Isle");
    cluster_start_shard(cluster, 0, NULL);
    cluster->world = write_copy(cluster, 1, "Isle", "Isle");
    process_t *shard = cluster_start_shard(cluster, 1, NULL);
    process_t *standby = cluster_spawn_shard(cluster, 1, NULL);
    process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    process_await_log(standby, "standby");

    write_copy(cluster, 0, "The Hall", "The Ruin");
    outcome_expect(cluster_run(cluster, "admin", "reload"), 1, "Shard 1 has other files");
    write_copy(cluster, 1, "to: attic", "to: loft");
    outcome_expect(cluster_run(cluster, "admin", "reload"), 1, "copy1.yaml:18: ");
    assert_contains(telnet_client_command(ada, "look"), "The Hall");

    write_copies(cluster, "name: Isle", "name: Atoll");
    g_autoptr(outcome_t) renamed = cluster_run(cluster, "admin", "reload");
    cr_assert_str_eq(renamed->out, "world: 1 changed (name)\n", "%s", renamed->err);
    await_greeting(gateway, "Atoll");

    write_copies(cluster, "- {id: attic, zone: house, name: The Attic",
                 "- {id: attic, zone: house}\n- {id: loft, zone: below, name: The Loft");
    json_decref(cluster_admin(cluster, "reload"));
    json_decref(cluster_admin(cluster, "teleport", "ada", "loft"));
    telnet_client_await(ada, "The Loft");

    process_stop(shard);
    process_await_ready(standby);
    process_stop(standby);
    write_copies(cluster, "The Hall", "The Ruin");
    outcome_expect(cluster_run(cluster, "admin", "reload"), 1, "Nothing has changed.");
    json_decref(cluster_admin(cluster, "reload", "running"));
    cluster_start_shard(cluster, 1, NULL);
    telnet_client_await(ada, "The Ruin");
    cluster_stop_and_audit(cluster);
}

static void await_log(const server_t *server, const char *text)
{
    for (bool is_there = false; !is_there; g_usleep(POLL_US)) {
        g_autofree char *log = server_log(server);
        is_there = strstr(log, text) != NULL;
    }
}

Test(reloading, a_watching_server_follows_saves_and_outlasts_bad_ones)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *path = scratch_write(scratch, "world/isle.yaml", ISLE);
    g_autoptr(server_t) server = server_start(scratch_path(scratch, "world"),
                                              scratch_path(scratch, "world/data"), "--watch");
    g_autoptr(telnet_client_t) ada = telnet_client_create(server->telnet_port, "Ada");

    g_autofree char *ruined = isle_with("The Hall", "The Ruin");
    cr_assert_eq(rename(scratch_write(scratch, "world/.isle.swp", ruined), path), 0);
    telnet_client_await(ada, "The Ruin");

    scratch_write(scratch, "world/new/loft.yaml", "rooms:\n- {id: loft, script: loft.lua}\n");
    await_log(server, "loft.yaml:2: ");
    assert_contains(telnet_client_command(ada, "look"), "The Ruin");
    scratch_write(scratch, "world/new/loft.lua", "function on_say() end\n");
    await_log(server, "rooms: 1 added (loft); scripts: 1 added (new/loft.lua)");
    scratch_write(scratch, "world/new/loft.lua", "function on_enter() end\n");
    await_log(server, "scripts: 1 changed (new/loft.lua)");

    g_autoptr(outcome_t) again = program_run("admin", "--data", server->data, "reload");
    cr_assert_str_eq(again->out, "Nothing changed.\n");
}
