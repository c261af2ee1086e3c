/* Moderation in real processes. */
#include "tests/gateway/village.h"
#include "tests/support/cluster.h"
#include "tests/support/isle.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

#define WONT_ECHO "\xff\xfc\x01"

TestSuite(moderated_cluster, .timeout = TEST_TIMEOUT_S);

static bool is_logged(cluster_t *cluster, const char *word)
{
    g_autoptr(json_t) log = cluster_admin(cluster, "log", "about", word);
    return json_count(log, "matches") == 1;
}

Test(moderated_cluster, a_ban_and_a_password_outlive_kills_and_reach_a_later_gateway)
{
    g_autoptr(cluster_t) cluster = cluster_new(ISLE, 1);
    process_t *keeper = cluster_start_shard(cluster, 0, NULL);
    cluster_start_shard(cluster, 1, NULL);
    process_t *gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(gateway->telnet_port, "Ada");
    g_autoptr(telnet_client_t) bo = telnet_client_create(gateway->telnet_port, "Bo");
    json_decref(cluster_admin(cluster, "role", "Ada", "moderator"));
    assert_contains(telnet_client_command(ada, "admin ban Bo 1d for cheating"), "@bo");
    assert_contains(telnet_client_await_close(bo), "banned for 24 more hours");
    telnet_client_command(ada, "password");
    json_decref(cluster_admin(cluster, "teleport", "Ada", "yard"));
    g_autofree char *unasked = stream_take_through(telnet_client_stream(ada), "The Yard");
    assert_lacks(unasked, WONT_ECHO);
    telnet_client_send(ada, TEST_PASSWORD "\r\nnew secret\r\nnew secret\r\n");
    telnet_client_await(ada, WONT_ECHO);
    telnet_client_await(ada, "Your password is changed.");

    process_kill(keeper);
    json_decref(cluster_admin(cluster, "announce", "meanwhile"));
    process_kill(gateway);
    cluster_start_shard(cluster, 0, NULL);
    gateway = cluster_start_gateway(cluster, NULL);
    g_autoptr(telnet_client_t) banned = telnet_client_open(gateway->telnet_port);
    assert_contains(telnet_client_command(banned, "connect Bo " TEST_PASSWORD), "for cheating");
    g_autoptr(telnet_client_t) again = telnet_client_open(gateway->telnet_port);
    assert_contains(telnet_client_command(again, "connect Ada new secret"), "The Yard");

    while (!is_logged(cluster, "meanwhile")) {
        telnet_client_command(again, "look");
    }
    g_autoptr(json_t) log = cluster_admin(cluster, "log");
    g_autofree char *text = json_dumps(log, JSON_COMPACT);
    g_autofree char *operator_entry = g_strdup_printf(
        "\"who\":\"%s\",\"tool\":\"cli\",\"command\":\"role Ada moderator\"", g_get_user_name());
    assert_contains(text, operator_entry);
    assert_contains(text, "\"tool\":\"game\",\"command\":\"ban Bo 1d for cheating\"");
    assert_lacks(text, "secret");
    cluster_stop_and_audit(cluster);
}

Test(moderated_cluster, staff_give_commands_over_a_websocket_as_lines_and_as_actions)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    g_autoptr(web_client_t) bo = web_client_create(village->web, WEB_PROTOBUF, "Bo");
    cr_assert_eq(web_client_command(ada, "admin mute Bo")->code, WARREN__CODE__UNKNOWN_VERB);
    json_decref(server_admin(village->server, "role", "Ada", "moderator"));
    cr_assert_eq(web_client_command(ada, "admin mute Bo 1h spam")->code, WARREN__CODE__OK);
    cr_assert_eq(web_client_command(bo, "say hello")->code, WARREN__CODE__NOT_ALLOWED);
    cr_assert_eq(web_client_command(ada, "admin drain 1")->code, WARREN__CODE__NOT_ALLOWED);

    web_client_send(ada, "{'id': 10, 'action': {'verb': 'admin', 'text': 'mutes'}}");
    const Warren__Reply *reply = web_client_reply(ada);
    cr_assert_eq(reply->body_case, WARREN__REPLY__BODY_CATALOGUE);
    const char *last_line = reply->catalogue->lines[reply->catalogue->n_lines - 1]->text;
    assert_contains(last_line, "@bo");
    assert_contains(last_line, "spam");
}
