/* A backup of a real cluster, and starting again from it. */
#include "tests/storage/draft.h"
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

TestSuite(backup_restore, .timeout = TEST_TIMEOUT_S);

Test(backup_restore, a_cluster_starts_from_its_backup_on_an_empty_etcd)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    process_t *first = cluster_start_shard(cluster, 0, NULL);
    process_stop(cluster_start_shard(cluster, 1, NULL));
    /* So that the copy takes several chunks. */
    operator_execute(scratch_path(cluster->scratch, "data/shard-1.db"),
                     "CREATE TABLE ballast AS SELECT randomblob(3000000)");
    process_t *second = cluster_start_shard(cluster, 1, NULL);
    process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    telnet_client_command(ada, "get ruby");
    telnet_client_command(ada, "down");
    json_decref(cluster_admin(cluster, "move", "room", "hall", "1"));
    json_decref(cluster_admin(cluster, "role", "Ada", "moderator"));
    telnet_client_free(telnet_client_create(gateway->telnet_port, "Bo"));
    json_decref(cluster_admin(cluster, "ban", "Bo", "1d", "for cheating"));
    const char *folder = scratch_path(cluster->scratch, "backup");
    g_autoptr(json_t) report = cluster_admin(cluster, "backup", folder);
    cr_assert_eq(json_count(report, "shards"), 2);
    telnet_client_command(ada, "drop ruby");
    json_decref(cluster_admin(cluster, "unban", "Bo"));

    process_stop(gateway);
    process_kill(second);
    g_autoptr(outcome_t) refused =
        cluster_run(cluster, "admin", "backup", scratch_path(cluster->scratch, "partial"));
    cr_assert_eq(refused->status, 1);
    assert_contains(refused->err, "hard 1 is down");
    process_stop(first);

    cluster_wipe_etcd(cluster);
    cluster_start_etcd(cluster);
    cluster->data = folder;
    cluster_start_shard(cluster, 0, NULL);
    cluster_start_shard(cluster, 1, NULL);
    gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) again = telnet_client_connect(gateway->telnet_port, "Ada");
    assert_contains(telnet_client_text(again), "The Cave");
    assert_contains(telnet_client_command(again, "inventory"), "a red ruby");
    assert_lacks(telnet_client_command(again, "up"), "ruby");
    assert_contains(telnet_client_command(again, "admin log about ban"), "ban Bo 1d for cheating");
    g_autoptr(telnet_client_t) bo = telnet_client_open(gateway->telnet_port);
    assert_contains(telnet_client_command(bo, "connect Bo " TEST_PASSWORD), "for cheating");
    cluster_stop_and_audit(cluster);
}
