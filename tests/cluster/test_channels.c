/* Chat channels, on real processes and a real etcd. */
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

TestSuite(cluster_channels, .timeout = TEST_TIMEOUT_S);

/* Gateways that have only just started may not know of each other yet. */
static void await_both_players(uint16_t port)
{
    g_autoptr(telnet_client_t) crawler = telnet_client_open(port);
    int64_t deadline_us = g_get_monotonic_time() + STREAM_WAIT_S * G_TIME_SPAN_SECOND;
    while (strstr(telnet_client_command(crawler, "MSSP-REQUEST"), "PLAYERS\t2\r\n") == NULL) {
        cr_assert_lt(g_get_monotonic_time(), deadline_us, "%s", telnet_client_text(crawler));
    }
}

Test(cluster_channels, lines_cross_gateways_and_protocols_while_another_shard_is_dead)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    cluster_start_shard(cluster, 0, NULL);
    process_t *other_shard = cluster_start_shard(cluster, 1, NULL);
    const process_t *first = cluster_start_gateway(cluster, NULL);
    const process_t *second = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(first->telnet_port, "Ada");
    g_autoptr(web_client_t) bo = web_client_create(second->web_port, WEB_JSON, "Bo");
    await_both_players(first->telnet_port);
    await_both_players(second->telnet_port);
    process_kill(other_shard);

    telnet_client_command(ada, "chat ahoy");
    const Warren__Chat *chat = web_client_await_event(bo, WARREN__EVENT__BODY_CHAT)->chat;
    cr_assert_str_eq(chat->channel, "chat");
    cr_assert_str_eq(chat->player, "@ada");
    cr_assert_str_eq(chat->text, "ahoy");
    web_client_send(bo,
                    "{'id': 1, 'action': {'verb': 'channel', 'target': 'chat', 'text': 'aye'}}");
    telnet_client_await(ada, "[chat] Bo: aye\r\n");
}
