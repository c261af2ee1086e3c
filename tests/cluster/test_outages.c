/* Failures and moves in a real cluster, as its players see them. */
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

TestSuite(outages, .timeout = TEST_TIMEOUT_S);

/* Until the desk has noticed that the shard is gone, it waits in vain for an answer from it. */
static void drain_once_it_is_missed(const cluster_t *cluster, const char *shard)
{
    for (bool is_down = false; !is_down;) {
        g_autoptr(outcome_t) status = cluster_run(cluster, "admin", "--json", "status");
        is_down = strstr(status->out, "\"down\"") != NULL;
    }
    json_decref(cluster_admin(cluster, "drain", shard));
}

Test(outages, a_dead_shards_players_wait_and_the_rest_play_on)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    cluster_start_shard(cluster, 0, NULL);
    process_t *below = cluster_start_shard(cluster, 1, NULL);
    const process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    g_autoptr(telnet_client_t) bo = telnet_client_create(gateway->telnet_port, "Bo");
    telnet_client_command(ada, "get ruby");
    telnet_client_command(ada, "down");

    process_kill(below);
    telnet_client_await(ada, "This part of the world is unavailable.");
    assert_contains(telnet_client_command(bo, "down"), "cannot be reached");
    assert_contains(telnet_client_command(bo, "east"), "\r\nThe Yard\r\n");
    assert_contains(telnet_client_command(ada, "drop ruby"), "nothing was done");

    cluster_start_shard(cluster, 1, NULL);
    telnet_client_await(ada, "The world is back.");
    assert_contains(telnet_client_command(ada, "inventory"), "a red ruby");
    cluster_stop_and_audit(cluster);
}

Test(outages, a_resent_request_that_was_done_waits_out_an_outage_and_is_not_refused)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    process_t *shard = cluster_start_shard(cluster, 0, NULL);
    const process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(web_client_t) ada = web_client_create(gateway->web_port, WEB_JSON, "Ada");
    cr_assert_eq(web_client_command(ada, "get ruby")->code, WARREN__CODE__OK);
    g_autoptr(web_client_t) resumed = web_client_open(gateway->web_port, WEB_JSON);
    web_client_send(resumed, "{'id': 0, 'resume': {'name': 'Ada', 'token': '%s'}}",
                    web_client_welcome(ada)->token);
    cr_assert_eq(web_client_reply(resumed)->welcome->last_request, 1);

    process_kill(shard);
    web_client_await_event(resumed, WARREN__EVENT__BODY_NOTICE);
    web_client_send(resumed, "{'id': 1, 'line': 'get ruby'}");
    const Warren__ServerMessage *next = web_client_next(resumed);
    cr_assert_eq(next->body_case, WARREN__SERVER_MESSAGE__BODY_EVENT, "%s", next->reply->message);
    assert_contains(next->event->notice, "Your command is waiting");

    cluster_start_shard(cluster, 0, NULL);
    cr_assert_eq(web_client_reply(resumed)->code, WARREN__CODE__OK);
    cluster_stop_and_audit(cluster);
}

Test(outages, a_dead_gateways_players_resume_on_another)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    cluster_start_shard(cluster, 0, NULL);
    process_t *doomed = cluster_start_gateway(cluster, NULL);
    const process_t *other = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) bo = telnet_client_create(other->telnet_port, "Bo");
    g_autoptr(web_client_t) ada = web_client_create(doomed->web_port, WEB_JSON, "Ada");
    cr_assert_eq(web_client_command(ada, "get 3 coins")->code, WARREN__CODE__OK);

    process_kill(doomed);
    telnet_client_await(bo, "Ada has left the game.");
    g_autoptr(web_client_t) resumed = web_client_open(other->web_port, WEB_JSON);
    web_client_send(resumed, "{'id': 0, 'resume': {'name': 'Ada', 'token': '%s'}}",
                    web_client_welcome(ada)->token);
    cr_assert_eq(web_client_reply(resumed)->welcome->last_request, 1);
    web_client_send(resumed, "{'id': 1, 'line': 'get 3 coins'}");
    cr_assert_eq(web_client_reply(resumed)->code, WARREN__CODE__OK);
    assert_contains(telnet_client_command(bo, "look"), "(x7)");
    cluster_stop_and_audit(cluster);
}

Test(outages, a_shard_can_be_added_filled_drained_and_stopped_for_good)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    process_t *first = cluster_start_shard(cluster, 0, NULL);
    const process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    telnet_client_command(ada, "get ruby");
    telnet_client_command(ada, "down");

    cluster_start_shard(cluster, 7, NULL);
    g_autoptr(json_t) plan = cluster_admin(cluster, "rebalance", "--dry-run");
    cr_assert_gt(json_count(plan, "rooms"), 0);
    cr_assert_eq(json_count(plan, "moved"), 0);
    cr_assert_eq(cluster_shard_of(cluster, "hall") + cluster_shard_of(cluster, "cave"), 0);
    json_decref(cluster_admin(cluster, "rebalance"));
    cr_assert_eq(cluster_shard_of(cluster, "hall") + cluster_shard_of(cluster, "cave"), 7);

    process_kill(cluster_start_shard(cluster, 9, NULL));
    cr_assert_eq(remove(scratch_path(cluster->scratch, "data/shard-9.db")), 0);
    remove(scratch_path(cluster->scratch, "data/shard-9.db-wal"));
    drain_once_it_is_missed(cluster, "9");

    json_decref(cluster_admin(cluster, "drain", "0"));
    process_stop(first);
    cr_assert_eq(remove(scratch_path(cluster->scratch, "data/shard-0.db")), 0);
    const char *text = telnet_client_command(ada, "up");
    assert_contains(text, "\r\nThe Hall\r\n");
    g_autoptr(telnet_client_t) again = telnet_client_connect(gateway->telnet_port, "Ada");
    assert_contains(telnet_client_command(again, "inventory"), "a red ruby");
    cluster_stop_and_audit(cluster);
}

Test(outages, nothing_is_placed_while_a_shard_that_knows_no_other_is_away)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    process_stop(cluster_start_shard(cluster, 0, NULL));
    const process_t *newcomer = cluster_start_shard(cluster, 1, NULL);
    const process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_open(gateway->telnet_port);
    telnet_client_send(ada, "create Ada " TEST_PASSWORD "\r\n");
    process_await_log(newcomer, "new rooms wait for shard 0");

    cluster_start_shard(cluster, 0, NULL);
    cr_assert_eq(cluster_shard_of(cluster, "hall"), 0);
    cr_assert_eq(cluster_shard_of(cluster, "cave"), 1);
}
