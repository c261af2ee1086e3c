#include "gateway/switchboard.h"
#include "tests/gateway/telnet_codes.h"
#include "tests/gateway/village.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#include <sys/socket.h>

TestSuite(telnet, .timeout = TEST_TIMEOUT_S);

/* Sends `input`, and checks every byte that comes back up to the end of `expected`. */
static void check_bytes(telnet_client_t *client, const char *input, const char *expected)
{
    telnet_client_send(client, input);
    stream_t *stream = telnet_client_stream(client);
    while (stream->unread->len < strlen(expected)) {
        cr_assert(stream_read_more(stream));
    }
    g_autofree char *bytes = stream_take(stream, strlen(expected));
    cr_assert_str_eq(bytes, expected, "got %s", g_strescape(bytes, NULL));
}

Test(telnet, the_greeting_says_how_to_log_in_and_keeps_its_offers_to_one_short_line)
{
    g_autoptr(village_t) village = village_start(NULL);
    stream_t stream = stream_connect(village->telnet);
    g_autofree char *greeting = stream_take_through(&stream, GA);
    cr_assert(
        g_str_has_prefix(greeting, WILL EOR WILL MSSP WILL GMCP "\r\nWelcome to Littlemere.\r\n"));
    assert_contains(greeting, "create NAME PASSWORD");
    assert_contains(greeting, "connect NAME PASSWORD");
    cr_assert_str_eq(strchr(strchr(greeting, '\n'), '\377'), GA);
    stream_close(&stream);
}

Test(telnet, a_rooms_name_is_on_a_line_of_its_own_and_events_have_no_prompt)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    assert_contains(telnet_client_text(ada), "\r\nThe Green\r\n");
    check_bytes(ada, "north\r\n",
                "\r\nThe Mill\r\nFlour hangs in the air.\r\nExits: south\r\n> " GA);

    g_autoptr(telnet_client_t) bo = telnet_client_create(village->telnet, "Bo");
    assert_contains(telnet_client_command(bo, "north"), "Ada is here.");
    check_bytes(bo, "say hi\r\n", "\r\nYou say, \"hi\"\r\n> " GA);
    check_bytes(ada, "\r\n", "\r\nBo arrives from the south.\r\nBo says, \"hi\"\r\n> " GA);
    assert_contains(telnet_client_command(ada, "look"), "\r\nThe Mill\r\n");
}

Test(telnet, nothing_follows_the_prompt_of_quit)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    telnet_client_command(ada, "quit");
    cr_assert_str_empty(telnet_client_await_close(ada));
}

Test(telnet, a_password_is_asked_for_with_echo_off)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) client = telnet_client_open(village->telnet);
    telnet_client_send(client, "create Ada\r\n");
    g_autofree char *question = stream_take_through(telnet_client_stream(client), GA);
    assert_contains(question, WILL ECHO);
    assert_contains(question, "assword");
    check_bytes(client, TEST_PASSWORD "\r\n", WONT ECHO "\r\nThe Green\r\n");
    telnet_client_reply(client);

    /* That client answered neither change, which must not stop the next. */
    g_autoptr(telnet_client_t) again = telnet_client_open(village->telnet);
    for (int attempt = 0; attempt < 2; attempt++) {
        telnet_client_send(again, "connect Ada\r\nwrong-horse\r\n");
        telnet_client_await(again, WILL ECHO);
        telnet_client_await(again, WONT ECHO "\r\n");
    }
}

Test(telnet, unknown_options_are_refused_and_refusals_are_not_answered)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) client = telnet_client_open(village->telnet);
    check_bytes(client, WILL SGA, DONT SGA FIRST_QUESTIONS);
    check_bytes(client, DO ECHO DO SGA, WONT ECHO WONT SGA);
    check_bytes(client, WONT NAWS DONT ECHO DONT EOR "\r\n", "> " GA);
}

Test(telnet, prompts_end_in_eor_where_that_is_agreed)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) client = telnet_client_open(village->telnet);
    check_bytes(client, DO EOR "\r\n", FIRST_QUESTIONS "> " EOR_MARK);
    check_bytes(client, DO EOR DONT EOR "\r\n", WONT EOR "> " GA);
}

Test(telnet, an_interrupt_forgets_the_line_and_gets_its_timing_mark_each_time)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    check_bytes(ada, "qui" INTERRUPT DO TIMING_MARK, WILL TIMING_MARK FIRST_QUESTIONS);
    check_bytes(ada, "nor" INTERRUPT DO TIMING_MARK, WILL TIMING_MARK);
    assert_contains(telnet_client_command(ada, "look"), "The Green");
}

Test(telnet, input_means_the_same_wherever_it_is_cut)
{
    static const char input[] = "say é" SB NAWS "\0\377\377\0\030" SE "€x\b😀\r\0"
                                "say b\r\n"
                                "say" WONT NAWS " c\n"
                                "say d\r";
    static const char *const said[] = {"\"é€😀\"", "\"b\"", "\"c\"", "\"d\""};
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autoptr(telnet_client_t) pacer = telnet_client_open(village->telnet);
    for (size_t cut = 1; cut < sizeof(input) - 1; cut++) {
        cr_assert(stream_write(telnet_client_stream(ada), input, cut));
        /* Once this is answered, the first part has been read on its own. */
        telnet_client_command(pacer, "%s", "");
        cr_assert(stream_write(telnet_client_stream(ada), input + cut, sizeof(input) - 1 - cut));
        for (size_t i = 0; i < G_N_ELEMENTS(said); i++) {
            assert_contains(telnet_client_reply(ada), said[i]);
        }
    }
}

Test(telnet, bad_text_reaches_others_harmless_and_the_connection_lives)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autoptr(telnet_client_t) bo = telnet_client_create(village->telnet, "Bo");
    telnet_client_command(bo, "say %s", "\033[2J\a\302\233 \303( \377\377\371 %s%n <b> end");
    g_autofree char *heard = stream_take_through(telnet_client_stream(ada), "end");
    cr_assert(g_utf8_validate(heard, -1, NULL));
    cr_assert_null(strpbrk(heard, "\033\a"));
    assert_lacks(heard, "\302\233");
    assert_contains(heard, "%s%n <b> end");
    assert_contains(telnet_client_command(bo, "look"), "The Green");
}

Test(telnet, an_overlong_line_gets_one_refusal)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autofree char *speech = g_strnfill(REQUEST_TEXT_BYTES_MAX * 50, 'x');
    assert_contains(telnet_client_command(ada, "say %s", speech), "too long");
    assert_contains(telnet_client_command(ada, "look"), "The Green");
}

Test(telnet, piped_commands_are_answered_after_the_input_ends)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) client = telnet_client_open(village->telnet);
    telnet_client_send(client, "create Ada " TEST_PASSWORD "\nnorth\nsay no newline");
    shutdown(telnet_client_stream(client)->descriptor, SHUT_WR);
    const char *all = telnet_client_await_close(client);
    assert_contains(all, "The Mill");
    assert_contains(all, "You say, \"no newline\"");
}

Test(telnet, compression_and_endless_subnegotiations_end_the_connection)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *padding = g_strnfill(20000, 'x');
    g_autofree char *endless = g_strconcat(SB NAWS, padding, "\nnorth\n", NULL);
    const char *const inputs[] = {SB COMPRESS2 SE, endless};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autoptr(telnet_client_t) client = telnet_client_open(village->telnet);
        telnet_client_send(client, inputs[i]);
        const char *last_words = telnet_client_await_close(client);
        assert_contains(last_words, "subnegotiation");
        assert_lacks(last_words, ">");
    }
}

Test(telnet, a_client_that_stops_answering_probes_is_dropped)
{
    g_autoptr(village_t) village = village_start("limits.link_timeout=300ms");
    g_autoptr(telnet_client_t) plain = telnet_client_create(village->telnet, "Plain");
    g_autoptr(telnet_client_t) once = telnet_client_create(village->telnet, "Once");
    check_bytes(once, DONT EOR, FIRST_QUESTIONS);
    telnet_client_send(once, WONT TIMING_MARK);

    g_autoptr(telnet_client_t) ghost = telnet_client_create(village->telnet, "Ghost");
    check_bytes(ghost, DONT EOR, FIRST_QUESTIONS);
    check_bytes(ghost, WILL TIMING_MARK, DONT TIMING_MARK DO TIMING_MARK);
    check_bytes(ghost, WILL TIMING_MARK, DONT TIMING_MARK DO TIMING_MARK);
    assert_contains(telnet_client_await_close(ghost), "too long");

    g_autofree char *seen = stream_take_through(telnet_client_stream(plain), "Ghost has left");
    assert_lacks(seen, "\377");
    assert_contains(telnet_client_command(once, "look"), "Plain is here.");
}
