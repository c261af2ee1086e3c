#include "tests/gateway/village.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

#include <sys/resource.h>

TestSuite(connections, .timeout = TEST_TIMEOUT_S);

static void send_repeated(telnet_client_t *client, const char *text, int count)
{
    g_autoptr(GString) input = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append(input, text);
    }
    telnet_client_send(client, input->str);
}

static Warren__Goodbye__Reason await_goodbye(web_client_t *client)
{
    return web_client_await_event(client, WARREN__EVENT__BODY_GOODBYE)->goodbye->reason;
}

Test(connections, a_frozen_client_leaves_and_can_log_in_again)
{
    g_autoptr(village_t) village = village_start("limits.link_timeout=2s");
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    g_autoptr(web_client_t) ghost = web_client_create(village->web, WEB_JSON, "Ghost");
    /* Ada has been silent for longer, but answers pings. */
    cr_assert_str_eq(web_client_await_event(ada, WARREN__EVENT__BODY_LEFT)->left->name, "Ghost");
    cr_assert_eq(web_client_command(ada, "who")->who->total, 1);
    cr_assert_eq(await_goodbye(ghost), WARREN__GOODBYE__REASON__TIMED_OUT);
    g_autoptr(telnet_client_t) again = telnet_client_connect(village->telnet, "Ghost");
    assert_contains(telnet_client_text(again), "Ada is here.");
}

Test(connections, a_plain_socket_is_held_to_the_idle_timeout)
{
    g_autoptr(village_t) village = village_start("limits.idle_timeout=200ms");
    g_autoptr(telnet_client_t) client = telnet_client_open(village->telnet);
    assert_contains(telnet_client_await_close(client), "Nothing has come from you");
}

Test(connections, a_slow_reader_is_dropped_and_others_play_on)
{
    g_autoptr(village_t) village = village_start("limits.unsent_bytes=65536");
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autoptr(telnet_client_t) slow = telnet_client_create(village->telnet, "Slow");
    while (telnet_client_try_send(slow, "help\nhelp\nhelp\nhelp\nlook\n")) {
    }
    telnet_client_await(ada, "Slow has left the game.");
    village_await_log(village, "limits.unsent_bytes");
    assert_lacks(telnet_client_command(ada, "who"), "Slow");
}

Test(connections, a_flood_of_pings_is_bounded_like_any_unread_output)
{
    g_autoptr(village_t) village = village_start("limits.unsent_bytes=65536");
    g_autoptr(web_client_t) client = web_client_open(village->web, WEB_JSON);
    static const char payload[125];
    g_autoptr(GString) ping = g_string_new(NULL);
    web_frame_append(ping, WSLAY_PING, true, payload, sizeof(payload));
    while (stream_write(web_client_stream(client), ping->str, ping->len)) {
    }
    village_await_log(village, "limits.unsent_bytes");
}

Test(connections, the_largest_room_gets_past_a_small_limit_on_unsent_bytes)
{
    g_autoptr(village_t) village = village_start_with_hoard();
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    web_client_send(ada, "{'id': 1, 'line': 'east'}");
    web_client_send(ada, "{'id': 2, 'line': 'look'}");
    web_client_send(ada, "{'id': 3, 'line': 'say done'}");
    /* Bo's walk gives Ada's output the time to pile up. */
    g_autoptr(telnet_client_t) bo = telnet_client_create(village->telnet, "Bo");
    assert_contains(telnet_client_command(bo, "east"), "relic number 4999");
    cr_assert_eq(web_client_reply(ada)->code, WARREN__CODE__OK);
    cr_assert_gt(web_client_reply(ada)->room->n_things, HOARD_THINGS);
}

Test(connections, input_faster_than_the_rate_limit_is_all_answered_in_order)
{
    g_autoptr(village_t) village = village_start("limits.commands_per_second=1000");
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_PROTOBUF, "Ada");
    const uint64_t count = 1400;
    for (uint64_t id = 1; id <= count; id++) {
        web_client_send(ada, "{'id': %d, 'line': 'say x'}", (int)id);
    }
    for (uint64_t id = 1; id <= count; id++) {
        const Warren__Reply *reply = web_client_reply(ada);
        cr_assert(reply->id == id && reply->code == WARREN__CODE__OK);
    }
}

Test(connections, last_words_survive_input_that_is_never_read)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    telnet_client_send(ada, "say farewell\nquit\n");
    /* More than the kernel buffers: this fails if the server resets the connection. */
    send_repeated(ada, "say too late\n", 1000000);
    const char *last_words = telnet_client_await_close(ada);
    assert_contains(last_words, "farewell");
    assert_lacks(last_words, "too late");
}

Test(connections, past_the_limit_each_port_says_that_the_server_is_full)
{
    g_autoptr(village_t) village = village_start("limits.connections=2");
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autoptr(web_client_t) bo = web_client_create(village->web, WEB_JSON, "Bo");
    g_autofree char *text = web_fetch(village->telnet, "look\r\n");
    assert_contains(text, "The server is full.");
    g_autofree char *page = web_fetch(village->web, "GET / HTTP/1.1\r\n\r\n");
    assert_contains(page, "HTTP/1.1 503");
    assert_contains(page, "The server is full.");

    telnet_client_command(ada, "quit");
    telnet_client_await_close(ada);
    g_autoptr(telnet_client_t) cy = telnet_client_create(village->telnet, "Cy");
}

Test(connections, players_cannot_use_up_the_descriptors_that_rooms_need)
{
    enum {
        FILES_MAX = 256
    };
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){FILES_MAX, FILES_MAX}), 0);
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_open(village->telnet);
    stream_t crowd[FILES_MAX - 30];
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        crowd[i] = stream_connect(village->telnet);
    }
    g_autofree char *refusal = stream_take_rest(&crowd[G_N_ELEMENTS(crowd) - 1]);
    assert_contains(refusal, "The server is full.");
    village_await_log(village, "ulimit -n");
    telnet_client_command(ada, "create Ada " TEST_PASSWORD);
    assert_contains(telnet_client_command(ada, "north"), "The Mill");
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        stream_close(&crowd[i]);
    }
}

Test(connections, a_client_waits_while_no_descriptor_is_left)
{
    g_autoptr(village_t) village = village_start(NULL);
    struct rlimit usual;
    cr_assert_eq(prlimit(village->server->process->pid, RLIMIT_NOFILE, NULL, &usual), 0);
    const struct rlimit scarce = {.rlim_cur = 8, .rlim_max = usual.rlim_max};
    cr_assert_eq(prlimit(village->server->process->pid, RLIMIT_NOFILE, &scarce, NULL), 0);
    stream_t stream = stream_connect(village->telnet);
    village_await_log(village, "Too many open files");
    cr_assert_eq(prlimit(village->server->process->pid, RLIMIT_NOFILE, &usual, NULL), 0);
    g_autofree char *greeting = stream_take_through(&stream, "> ");
    assert_contains(greeting, "Littlemere");
    stream_close(&stream);
}

Test(connections, a_port_in_use_is_an_error_that_names_the_option)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *taken = g_strdup_printf("localhost:%d", village->web);
    g_autoptr(outcome_t) outcome = program_run("run", scratch_path(village->scratch, "world"),
                                               "--data", scratch_path(village->scratch, "other"),
                                               "--telnet", "127.0.0.1:0", "--web", taken);
    cr_assert_eq(outcome->status, 1);
    g_autofree char *expected = g_strdup_printf("--web %s: Address already in use", taken);
    assert_contains(outcome->err, expected);
}

Test(connections, a_stopping_server_says_goodbye)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autoptr(web_client_t) bo = web_client_create(village->web, WEB_JSON, "Bo");
    stream_t undecided = stream_connect(village->web);
    server_stop(village->server);
    const Warren__Goodbye *goodbye =
        web_client_await_event(bo, WARREN__EVENT__BODY_GOODBYE)->goodbye;
    cr_assert_eq(goodbye->reason, WARREN__GOODBYE__REASON__SHUTDOWN);
    assert_contains(telnet_client_await_close(ada), goodbye->message);
    stream_close(&undecided);
}
