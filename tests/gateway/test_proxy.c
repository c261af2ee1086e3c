/* Players' addresses behind a proxy, on a real server. */
#include "tests/gateway/nginx.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

TestSuite(proxy, .timeout = TEST_TIMEOUT_S);

#define TRUST_LOOPBACK "proxy.trusted=10.0.0.0/8,127.0.0.1"
#define HEADER_FROM(address) "PROXY TCP4 " address " 10.0.0.1 5000 992\r\n"
#define CREATE(name) "create " name " " TEST_PASSWORD "\r\n"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(stream_t, stream_close)

/* Returns the stream once `expected` has come. */
static stream_t converse(stream_t stream, const char *text, const char *expected)
{
    cr_assert(stream_write(&stream, text, strlen(text)));
    g_autofree char *answer = stream_take_through(&stream, expected);
    cr_assert_not_null(answer, "no \"%s\" in:\n%s", expected, stream.unread->str);
    return stream;
}

static web_client_t *create_on_web(stream_t stream, const char *forwarded_for, const char *name)
{
    g_autofree char *header = g_strdup_printf("X-Forwarded-For: %s\r\n", forwarded_for);
    g_autofree char *request = web_handshake(header);
    web_client_t *client = web_client_adopt(converse(stream, request, "\r\n\r\n"), WEB_JSON);
    web_client_send(client, "{'id': 0, 'create': {'name': '%s', 'password': 'open'}}", name);
    cr_assert_eq(web_client_reply(client)->code, WARREN__CODE__OK);
    return client;
}

static void assert_address(const village_t *village, const char *name, const char *address)
{
    g_autoptr(json_t) who = server_admin(village->server, "who");
    const json_t *players = json_object_get(who, "players");
    const char *found = "nowhere";
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        if (g_str_equal(json_string_value(json_object_get(player, "name")), name)) {
            found = json_string_value(json_object_get(player, "address"));
        }
    }
    cr_assert_str_eq(found, address, "%s is at %s", name, found);
}

Test(proxy, nobody_is_believed_by_default)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_auto(stream_t) ada = converse(stream_connect(village->telnet),
                                    HEADER_FROM("192.0.2.7") CREATE("Ada"), "The Green");
    g_autoptr(web_client_t) bo = create_on_web(stream_connect(village->web), "192.0.2.8", "Bo");
    assert_address(village, "Ada", "127.0.0.1");
    assert_address(village, "Bo", "127.0.0.1");
}

Test(proxy, logins_are_limited_for_each_player_and_not_for_the_proxy)
{
    g_autoptr(village_t) village = village_start(TRUST_LOOPBACK, "limits.logins_per_minute=1");
    g_autoptr(web_client_t) ada =
        create_on_web(stream_connect(village->web), "192.0.2.1, 192.0.2.7, 10.1.1.1", "Ada");
    g_auto(stream_t) bo = converse(stream_connect(village->telnet),
                                   HEADER_FROM("192.0.2.8") CREATE("Bo"), "The Green");
    g_auto(stream_t) cy = converse(stream_connect(village->telnet),
                                   HEADER_FROM("192.0.2.7") CREATE("Cy"), "Too many logins");
    assert_address(village, "Ada", "192.0.2.7");
    assert_address(village, "Bo", "192.0.2.8");
}

Test(proxy, a_ban_of_an_address_is_of_the_player_and_not_of_the_proxy)
{
    g_autoptr(village_t) village = village_start(TRUST_LOOPBACK);
    g_autoptr(web_client_t) ada = create_on_web(stream_connect(village->web), "192.0.2.7", "Ada");
    g_autoptr(web_client_t) bo = create_on_web(stream_connect(village->web), "192.0.2.8", "Bo");
    json_decref(server_admin(village->server, "ban", "192.0.2.7"));
    const Warren__Event *end = web_client_await_event(ada, WARREN__EVENT__BODY_GOODBYE);
    cr_assert_eq(end->goodbye->reason, WARREN__GOODBYE__REASON__BANNED);
    cr_assert_eq(web_client_command(bo, "look")->code, WARREN__CODE__OK);

    g_auto(stream_t) cy = converse(stream_connect(village->telnet),
                                   HEADER_FROM("192.0.2.7") CREATE("Cy"), "Your address is banned");
    g_auto(stream_t) di = converse(stream_connect(village->telnet),
                                   HEADER_FROM("192.0.2.9") CREATE("Di"), "The Green");
}

Test(proxy, a_direct_client_on_the_trusted_host_is_served_as_itself)
{
    g_autoptr(village_t) village = village_start(TRUST_LOOPBACK);
    g_auto(stream_t) hasty = converse(stream_connect(village->telnet), CREATE("Ada"), "The Green");
    g_autoptr(telnet_client_t) silent = telnet_client_create(village->telnet, "Bo");
    assert_address(village, "Ada", "127.0.0.1");
    assert_address(village, "Bo", "127.0.0.1");
    village_await_log(village, "sent no PROXY header");
}

Test(proxy, a_bad_header_is_refused_and_an_unfinished_one_times_out)
{
    g_autoptr(village_t) village = village_start(TRUST_LOOPBACK, "limits.login_timeout=100ms");
    g_auto(stream_t) bad =
        converse(stream_connect(village->telnet), HEADER_FROM("nobody"), "malformed");
    g_auto(stream_t) unfinished = converse(stream_connect(village->telnet), "PROXY TCP4 1", "");
    g_autofree char *answer = stream_take_rest(&unfinished);
    cr_assert_str_empty(answer);
}

Test(proxy, a_bad_entry_in_the_list_is_named)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(outcome_t) outcome =
        program_run("run", "worlds/harbor", "--data", scratch_path(scratch, "data"), "--telnet",
                    "127.0.0.1:0", "--web", "127.0.0.1:0", "--set", "proxy.trusted=::1,localhost");
    cr_assert_gt(outcome->status, 0);
    assert_contains(outcome->err, "proxy.trusted: 'localhost' is not an IP address");
}

Test(proxy, the_shipped_nginx_configuration_keeps_addresses_and_ignores_claims)
{
    g_autoptr(village_t) village = village_start(TRUST_LOOPBACK);
    g_autoptr(nginx_t) nginx = nginx_start(village);
    g_auto(stream_t) ada = converse(nginx_connect(nginx, NGINX_TELNET, "127.0.0.2"),
                                    HEADER_FROM("192.0.2.7") CREATE("Ada"), "The Green");
    g_autoptr(web_client_t) bo =
        create_on_web(nginx_connect(nginx, NGINX_WEB, "127.0.0.3"), "192.0.2.8", "Bo");
    assert_address(village, "Ada", "127.0.0.2");
    assert_address(village, "Bo", "127.0.0.3");
}
