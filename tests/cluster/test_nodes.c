/* `warren shard` and `warren gateway`, as real processes on a real etcd. */
#include "cluster/records.h"
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

static cluster_t *cluster;
static process_t *shards[2];
static process_t *gateway;

static void tear_down(void)
{
    cluster_free(cluster);
}

TestSuite(nodes, .timeout = TEST_TIMEOUT_S, .fini = tear_down);

static void start_nodes(void)
{
    shards[0] = cluster_start_shard(cluster, 0, NULL);
    shards[1] = cluster_start_shard(cluster, 1, NULL);
    gateway = cluster_start_gateway(cluster, NULL);
}

static void start_isle(int etcd_members)
{
    cluster = cluster_new(ISLE, etcd_members);
    start_nodes();
}

/* The cave is on shard 1. */
static telnet_client_t *take_ada_to_the_cave(uint16_t port)
{
    telnet_client_t *ada = telnet_client_create(port, "Ada");
    telnet_client_command(ada, "get ruby");
    assert_contains(telnet_client_command(ada, "down"), "The Cave\r\n");
    return ada;
}

static void assert_ada_is_in_the_cave(uint16_t port)
{
    g_autoptr(telnet_client_t) ada = telnet_client_connect(port, "Ada");
    assert_contains(telnet_client_text(ada), "The Cave\r\n");
    assert_contains(telnet_client_command(ada, "inventory"), "a red ruby");
}

static void cross_and_return(telnet_client_t *ada)
{
    assert_contains(telnet_client_command(ada, "up"), "The Hall\r\n");
    assert_contains(telnet_client_command(ada, "down"), "The Cave\r\n");
}

/* Runs a script in the cluster's folder. The caller owns what it printed. */
static char *shell(const char *script)
{
    const char *argv[] = {"/bin/sh", "-ec", script, NULL};
    char *out = NULL;
    g_autofree char *err = NULL;
    int status = -1;
    g_spawn_sync(scratch_path(cluster->scratch, ""), (char **)argv, NULL, G_SPAWN_DEFAULT, NULL,
                 NULL, &out, &err, &status, NULL);
    cr_assert_eq(status, 0, "%s", err);
    return out;
}

Test(nodes, they_start_in_any_order_and_a_player_crosses_between_them)
{
    cluster = cluster_new_without_etcd(ISLE, 1);
    gateway = cluster_spawn_gateway(cluster, NULL);
    process_t *impatient = cluster_spawn_shard(cluster, 0, NULL);
    process_await_log(gateway, "waiting for etcd");
    process_await_log(impatient, "waiting for etcd");
    process_stop(impatient);
    cr_assert_not(g_file_test(cluster->data, G_FILE_TEST_EXISTS));
    outcome_expect(cluster_run(cluster, "admin", "who"), 1, "cannot reach etcd");

    cluster_start_etcd(cluster);
    process_await_ready(gateway);
    outcome_expect(cluster_run(cluster, "admin", "who"), 1, "no running shard");
    shards[1] = cluster_spawn_shard(cluster, 1, "--data", scratch_path(cluster->scratch, "apart"));
    shards[0] = cluster_spawn_shard(cluster, 0, "--workers", "2");
    process_await_ready(shards[0]);
    process_await_ready(shards[1]);
    cr_assert_eq(cluster_shard_of(cluster, "cave"), 1);
    g_autoptr(telnet_client_t) ada = take_ada_to_the_cave(gateway->telnet_port);
    assert_ada_is_in_the_cave(cluster_start_gateway(cluster, NULL)->telnet_port);

    const char *other_key = scratch_path(cluster->scratch, "other.key");
    outcome_expect(program_run("keygen", other_key), 0, "");
    outcome_expect(program_run("keygen", other_key), 1, "never overwritten");
    outcome_expect(cluster_run(cluster, "admin", "--key", other_key, "who"), 1, "refused the key");
}

static bool is_listed(const char *name)
{
    etcd_options_t options = {.urls = (char *[]){cluster->etcd, NULL}, .prefix = "warren"};
    g_autoptr(etcd_t) etcd = etcd_new(&options);
    g_autofree char *key = g_strconcat(KEYS_NODES, name, NULL);
    return !etcd_load(etcd, key, NULL) || etcd_get(etcd, key) != NULL;
}

static void await_listing(const char *name, bool should_be_listed)
{
    while (is_listed(name) != should_be_listed) {
        g_usleep(50000);
    }
}

Test(nodes, a_standby_takes_over_from_a_dead_shard_but_not_from_a_paused_one)
{
    start_isle(1);
    g_autoptr(telnet_client_t) ada = take_ada_to_the_cave(gateway->telnet_port);
    g_autofree char *bus = g_strdup_printf("127.0.0.1:%u", shards[1]->bus_port);
    process_t *standby = cluster_spawn_shard(cluster, 1, "--bus", bus);
    process_t *spare = cluster_spawn_shard(cluster, 1, NULL);
    process_await_log(standby, "standby");
    process_await_log(spare, "standby");

    process_pause(shards[1]);
    await_listing("shard:1", false);
    cr_assert_not(process_has_spoken(standby) || process_has_spoken(spare));
    process_stop(spare);
    process_resume(shards[1]);
    await_listing("shard:1", true);

    process_kill(shards[1]);
    process_await_ready(standby);
    while (strstr(telnet_client_command(ada, "inventory"), "a red ruby") == NULL) {
        g_usleep(50000);
    }
    cluster_stop_and_audit(cluster);
    cr_assert_not(is_listed("shard:1"));
}

Test(nodes, a_copy_an_older_file_and_an_empty_folder_are_refused_untouched)
{
    start_isle(1);
    process_stop(shards[1]);
    g_free(shell("mkdir old empty; cp data/shard-1.db old"));
    shards[1] = cluster_start_shard(cluster, 1, NULL);
    telnet_client_free(take_ada_to_the_cave(cluster_start_gateway(cluster, NULL)->telnet_port));
    cluster_stop_and_audit(cluster);
    g_free(shell("mkdir copy; cp data/shard-1.db copy; cat old/shard-1.db > data/shard-1.db"));

    const char *survey = "find data copy empty -type f | sort | xargs cksum";
    g_autofree char *before = shell(survey);
    const char *copy = scratch_path(cluster->scratch, "copy");
    const char *empty = scratch_path(cluster->scratch, "empty");
    process_await_exit(cluster_spawn_shard(cluster, 1, NULL), 1, "stale copy");
    process_await_exit(cluster_spawn_shard(cluster, 1, "--data", copy), 1, "another file");
    process_await_exit(cluster_spawn_shard(cluster, 1, "--data", empty), 1, "is missing");
    g_autofree char *after = shell(survey);
    cr_assert_str_eq(after, before);

    g_free(shell("cat copy/shard-1.db > data/shard-1.db"));
    start_nodes();
    assert_ada_is_in_the_cave(gateway->telnet_port);
}

Test(nodes, a_run_folder_is_served_by_a_cluster_and_by_run_again)
{
    cluster = cluster_new(ISLE, 1);
    g_autoptr(server_t) first = server_start(cluster->world, cluster->data, NULL);
    telnet_client_free(take_ada_to_the_cave(first->telnet_port));
    server_stop(first);

    /* Alone, shard 0 must not make a cave of its own. */
    shards[0] = cluster_start_shard(cluster, 0, NULL);
    gateway = cluster_start_gateway(cluster, NULL);
    telnet_client_t *early = telnet_client_open(gateway->telnet_port);
    telnet_client_send(early, "connect Ada " TEST_PASSWORD "\r\n");
    process_await_log(shards[0], "new rooms wait for shard 1");
    shards[1] = cluster_start_shard(cluster, 1, NULL);
    telnet_client_reply(early);
    telnet_client_free(early);
    assert_ada_is_in_the_cave(cluster_start_gateway(cluster, NULL)->telnet_port);
    cluster_stop_and_audit(cluster);

    g_autoptr(server_t) second = server_start(cluster->world, cluster->data, NULL);
    assert_ada_is_in_the_cave(second->telnet_port);
}

Test(nodes, a_drain_does_not_finish_while_a_shard_that_may_be_sending_to_it_is_down)
{
    start_isle(1);
    cr_assert_eq(cluster_shard_of(cluster, "cave"), 1);
    cluster_start_shard(cluster, 2, NULL);
    process_stop(shards[1]);
    outcome_expect(cluster_run(cluster, "admin", "drain", "2"), 1, "1 is down");
}

Test(nodes, a_new_shard_that_waited_for_an_emptied_etcd_joins_the_running_world)
{
    cluster = cluster_new(ISLE, 1);
    shards[0] = cluster_start_shard(cluster, 0, NULL);
    process_pause(shards[0]);
    cluster_wipe_etcd(cluster);
    shards[1] = cluster_spawn_shard(cluster, 1, "--data", scratch_path(cluster->scratch, "apart"));
    process_await_log(shards[1], "waiting for etcd");
    process_pause(shards[1]);
    cluster_start_etcd(cluster);

    process_resume(shards[1]);
    process_await_log(shards[1], "in case other shards bring one");
    process_pause(shards[1]);
    process_resume(shards[0]);
    await_listing("shard:0", true);
    process_resume(shards[1]);
    process_await_ready(shards[1]);
    cr_assert_eq(cluster_shard_of(cluster, "cave"), 1);
    cr_assert_eq(cluster_shard_of(cluster, "hall"), 0);
}

static void list_a_newer_build(const char *prefix)
{
    Warren__Node node = WARREN__NODE__INIT;
    node.name = "gateway:newer";
    Warren__Listing listing = WARREN__LISTING__INIT;
    listing.node = &node;
    listing.protocol = 1000;
    etcd_options_t options = {.urls = (char *[]){cluster->etcd, NULL}, .prefix = (char *)prefix};
    g_autoptr(etcd_t) etcd = etcd_new(&options);
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(etcd);
    etcd_txn_put(txn, KEYS_NODES "gateway:newer", &listing.base);
    bool is_applied = false;
    cr_assert(etcd_txn_commit(txn, &is_applied, NULL));
}

Test(nodes, another_world_build_or_key_is_refused_unless_it_has_a_prefix_of_its_own)
{
    start_isle(1);
    const char *other_key = scratch_path(cluster->scratch, "other.key");
    outcome_expect(program_run("keygen", other_key), 0, "");
    process_t *keyless_shard = cluster_spawn_shard(cluster, 2, "--key", other_key);
    process_t *keyless_gateway = cluster_spawn_gateway(cluster, "--key", other_key);
    g_autofree char *text = isle_with("name: Isle", "name: Atoll");
    cluster->world = scratch_write(cluster->scratch, "atoll.yaml", text);
    process_t *misfit = cluster_spawn_shard(cluster, 2, NULL);
    list_a_newer_build("newer");
    process_t *outdated = cluster_spawn_gateway(cluster, "--etcd-prefix", "newer");

    cluster->data = scratch_path(cluster->scratch, "atoll");
    process_t *apart = cluster_start_shard(cluster, 0, "--etcd-prefix", "warren2");
    process_t *its_gateway = cluster_start_gateway(cluster, "--etcd-prefix", "warren2");
    telnet_client_free(take_ada_to_the_cave(gateway->telnet_port));
    telnet_client_free(take_ada_to_the_cave(its_gateway->telnet_port));
    process_await_log(its_gateway, "serving Atoll");
    process_stop(apart);
    process_await_exit(cluster_spawn_shard(cluster, 0, NULL), 1, "belongs to another cluster");

    process_await_exit(keyless_shard, 1, "has another key");
    process_await_exit(keyless_gateway, 1, "has another key");
    process_await_exit(outdated, 1, "but gateway:newer has version 1000");
    process_await_exit(misfit, 1, "serves a different world, \"Isle\"");
    cr_assert_not(
        g_file_test(scratch_path(cluster->scratch, "data/shard-2.db"), G_FILE_TEST_EXISTS));
}

Test(nodes, etcd_may_ask_for_client_certificates)
{
    cluster = cluster_new_without_etcd(ISLE, 1);
    g_free(shell("new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'\n"
                 "$new -subj /CN=authority -keyout ca.key -out ca.pem\n"
                 "$new -subj /CN=member -keyout member.key -out member.pem -CA ca.pem"
                 " -CAkey ca.key -addext subjectAltName=IP:127.0.0.1\n"));
    const char *ca = scratch_path(cluster->scratch, "ca.pem");
    const char *cert = scratch_path(cluster->scratch, "member.pem");
    const char *key = scratch_path(cluster->scratch, "member.key");
    g_free(cluster->etcd);
    cluster->etcd = g_strdup_printf("https://127.0.0.1:%u", cluster->client_ports[0]);
    cluster_spawn_etcd_member(cluster, 0,
                              (const char *const[]){"--client-cert-auth", "--trusted-ca-file", ca,
                                                    "--cert-file", cert, "--key-file", key, NULL});
    cluster_start_shard(cluster, 0, "--etcd-ca", ca, "--etcd-cert", cert, "--etcd-key", key);
    json_decref(cluster_admin(cluster, "--etcd-ca", ca, "--etcd-cert", cert, "--etcd-key", key,
                              "state", "room", "cave"));
    outcome_expect(cluster_run(cluster, "admin", "--etcd-ca", ca, "who"), 1, "cannot reach etcd");
    outcome_expect(cluster_run(cluster, "admin", "--etcd-cert", cert, "--etcd-key", key, "who"), 1,
                   "certificate");
}

Test(nodes, play_goes_on_as_etcd_loses_a_member_then_all_and_comes_back_empty)
{
    start_isle(3);
    g_autoptr(telnet_client_t) ada = take_ada_to_the_cave(gateway->telnet_port);
    process_kill(cluster->etcd_members[0]);
    cross_and_return(ada);
    process_t *second_gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) bo = telnet_client_create(second_gateway->telnet_port, "Bo");
    assert_contains(telnet_client_command(bo, "down"), "The Cave\r\n");

    cluster_wipe_etcd(cluster);
    process_await_log(shards[0], "lost etcd");
    cross_and_return(ada);
    telnet_client_free(telnet_client_create(second_gateway->telnet_port, "Cy"));
    process_stop(second_gateway);
    g_autofree char *bus = g_strdup_printf("127.0.0.1:%u", shards[0]->bus_port);
    outcome_expect(
        program_run("admin", "--bus", bus, "--key", cluster->key, "state", "room", "pit"), 0, "");

    cluster_start_etcd(cluster);
    process_await_log(shards[0], "etcd is back");
    process_await_log(shards[1], "etcd is back");
    cross_and_return(ada);
    assert_ada_is_in_the_cave(cluster_start_gateway(cluster, NULL)->telnet_port);
    cluster_stop_and_audit(cluster);
}

Test(nodes, when_etcd_holds_another_cluster_a_shard_stops_and_a_gateway_starts_afresh)
{
    start_isle(1);
    g_autoptr(telnet_client_t) ada = take_ada_to_the_cave(gateway->telnet_port);
    process_stop(shards[0]);
    process_pause(shards[1]);
    cluster_wipe_etcd(cluster);
    cluster_start_etcd(cluster);
    cluster->data = scratch_path(cluster->scratch, "anew");
    cluster_start_shard(cluster, 0, NULL);
    process_resume(shards[1]);
    process_await_exit(shards[1], 1, "etcd now holds another cluster");

    telnet_client_await_close(ada);
    process_await_log(gateway, "serving again");
    telnet_client_free(take_ada_to_the_cave(gateway->telnet_port));
}

Test(nodes, a_backup_replaces_its_own_world_once_that_has_stopped)
{
    start_isle(1);
    g_autoptr(telnet_client_t) ada = take_ada_to_the_cave(gateway->telnet_port);
    const char *original = cluster->data;
    const char *backup = scratch_path(cluster->scratch, "backup");
    json_decref(cluster_admin(cluster, "backup", backup));
    telnet_client_command(ada, "drop ruby");

    process_stop(shards[1]);
    process_stop(shards[0]);
    cluster->data = backup;
    cluster_start_shard(cluster, 1, NULL);
    process_await_exit(cluster_spawn_shard(cluster, 0, "--data", original), 1, "another cluster");
    cluster_start_shard(cluster, 0, NULL);
    process_await_log(gateway, "serving again");
    assert_ada_is_in_the_cave(cluster_start_gateway(cluster, NULL)->telnet_port);
    cluster_stop_and_audit(cluster);
}
