/* Players' own rooms, on real processes and a real etcd. */
#include "tests/support/cluster.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

static const char VILLAGE[] = "rules: {players: {carries: [{item: chair}]}}\n"
                              "objects: [{id: chair, name: a chair}]\n"
                              "rooms: [{id: green}]\n"
                              "room_templates: [{id: hut}]\n";

TestSuite(built_rooms, .timeout = TEST_TIMEOUT_S);

Test(built_rooms, one_gets_a_shard_and_outlives_its_death)
{
    g_autoptr(cluster_t) cluster = cluster_new(VILLAGE, 1);
    process_t *shards[] = {cluster_start_shard(cluster, 0, NULL),
                           cluster_start_shard(cluster, 1, NULL)};
    uint16_t port = cluster_start_gateway(cluster, NULL)->telnet_port;
    g_autoptr(telnet_client_t) ada = telnet_client_create(port, "Ada");
    assert_contains(telnet_client_command(ada, "build hut The Snug"), "visit ada~1");
    assert_contains(telnet_client_command(ada, "home"), "The Snug\r\n");
    assert_contains(telnet_client_command(ada, "place chair"), "You place a chair");

    g_autoptr(json_t) room = cluster_admin(cluster, "state", "room", "ada~1");
    uint32_t shard = (uint32_t)json_count(room, "shard");
    process_kill(shards[shard]);
    cluster_start_shard(cluster, shard, NULL);
    telnet_client_await(ada, "The Snug\r\n");
    assert_contains(telnet_client_command(ada, "pickup chair"), "You pick up a chair.");
    cluster_stop_and_audit(cluster);
}
