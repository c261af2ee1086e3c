/* Colour, wrapping, GMCP and MSSP, byte by byte. */
#include "tests/gateway/telnet_codes.h"
#include "tests/gateway/village.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#define TYPE_IS(name) SB TTYPE "\0" name SE
#define WINDOW(width) SB NAWS width "\0\030" SE
#define PACKAGE(text) SB GMCP text SE
#define SEND(client, bytes) \
    cr_assert(stream_write(telnet_client_stream(client), bytes, sizeof(bytes) - 1))

#define GREEN_IN_COLOUR "\r\n\033[1;36mThe Green\033[0m\r\n"
#define LONG_SPEECH "say one two three four five six seven"

TestSuite(mud_clients, .timeout = TEST_TIMEOUT_S);

/* Every byte through the next prompt. It lasts until the next call. */
static const char *exchange(telnet_client_t *client, const char *line)
{
    static char *bytes;
    telnet_client_send(client, line);
    telnet_client_send(client, "\r\n");
    g_free(bytes);
    bytes = stream_take_through(telnet_client_stream(client), GA);
    cr_assert_not_null(bytes);
    return bytes;
}

Test(mud_clients, colour_is_for_terminals_unless_the_player_chooses)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    assert_lacks(telnet_client_text(ada), "\033");
    SEND(ada, WILL TTYPE TYPE_IS("dumb"));
    assert_lacks(exchange(ada, "look"), "\033");
    SEND(ada, TYPE_IS("xterm"));
    assert_contains(exchange(ada, "look"), GREEN_IN_COLOUR);
    assert_contains(exchange(ada, "west"), "\033[31mYou cannot go that way.\033[0m\r\n> " GA);
    SEND(ada, TYPE_IS("MTTS 4"));
    assert_lacks(exchange(ada, "look"), "\033");
    SEND(ada, TYPE_IS("MTTS 5"));
    exchange(ada, "color off");
    assert_lacks(exchange(ada, "look"), "\033");

    exchange(ada, "colour on");
    g_autoptr(telnet_client_t) plain = telnet_client_connect(village->telnet, "Ada");
    assert_contains(telnet_client_text(plain), GREEN_IN_COLOUR);
}

Test(mud_clients, lines_follow_the_window_unless_the_player_chooses)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    SEND(ada, WILL NAWS WINDOW("\0\036"));
    assert_contains(exchange(ada, LONG_SPEECH), "four\r\nfive six seven");
    SEND(ada, WINDOW("\0\001"));
    assert_contains(exchange(ada, LONG_SPEECH), "two\r\nthree four five six\r\n");
    SEND(ada, WINDOW("\0\377\377"));
    assert_contains(exchange(ada, LONG_SPEECH), "two three four five six seven");
    SEND(ada, WINDOW("\377\377\377\377") SB NAWS "\001" SE);
    assert_contains(exchange(ada, LONG_SPEECH), "two three four five six seven");
    SEND(ada, WINDOW("\0\036") WINDOW("\0\0"));
    assert_contains(exchange(ada, LONG_SPEECH), "two three four five six seven");

    exchange(ada, "width 30");
    assert_contains(exchange(ada, LONG_SPEECH), "four\r\nfive six seven");
    exchange(ada, "width off");
    SEND(ada, WINDOW("\0\036"));
    assert_contains(exchange(ada, LONG_SPEECH), "two three four five six seven");
}

Test(mud_clients, gmcp_tells_of_the_character_each_room_and_talk_before_the_prompt)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_open(village->telnet);
    SEND(ada, DO GMCP PACKAGE("Core.Hello {\"client\": \"test\", \"version\": \"1\"}"));
    const char *login = exchange(ada, "create Ada pw");
    assert_contains(login, PACKAGE("Char.Name {\"name\":\"Ada\",\"fullname\":\"Ada\"}"));
    assert_contains(login, SB GMCP "Char.Vitals {\"hp\":");
    assert_contains(login, "\"exits\":{\"n\":1485462881,\"e\":");

    const char *move = exchange(ada, "north");
    assert_contains(move,
                    PACKAGE("Room.Info {\"num\":1485462881,\"id\":\"mill\",\"name\":\"The Mill\","
                            "\"area\":\"north\",\"environment\":\"unknown\","
                            "\"exits\":{\"s\":1778801813}}"));
    assert_lacks(move, "Char.");
    assert_contains(exchange(ada, "chat \"hi\""),
                    PACKAGE("Comm.Channel.Text {\"channel\":\"chat\",\"talker\":\"Ada\","
                            "\"text\":\"[chat] Ada: \\\"hi\\\"\"}") "> " GA);
    exchange(ada, "quit");
    g_autofree char *last = stream_take_rest(telnet_client_stream(ada));
    cr_assert_str_eq(last, PACKAGE("Core.Goodbye \"Goodbye.\""));
}

Test(mud_clients, gmcp_sends_only_what_the_client_supports_and_ignores_nonsense)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    SEND(ada, PACKAGE("Core.Ping"));
    assert_lacks(exchange(ada, "look"), SB);
    SEND(ada, DO GMCP PACKAGE("core.supports.set [\"char 1\", \"Roo 1\", 7, \"\"]"));
    const char *look = exchange(ada, "look");
    assert_contains(look, "Char.Vitals");
    assert_lacks(look, "Room.Info");
    SEND(ada, PACKAGE("Core.Supports.Add [\"Room 1\"]") PACKAGE("Core.Supports.Set [\"Char")
                  PACKAGE("Core.Supports.Set {}") PACKAGE("") PACKAGE("No.Such \377\377\0"));
    assert_contains(exchange(ada, "look"), "Room.Info");
    SEND(ada, PACKAGE("Core.Supports.Remove [\"Room\"]") PACKAGE("Core.Ping 40"));
    look = exchange(ada, "look");
    assert_contains(look, PACKAGE("Core.Ping"));
    assert_lacks(look, "Room.Info");
}

Test(mud_clients, gmcp_follows_health_through_a_fight)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    scratch_write(
        scratch, "world.yaml",
        "rules: {players: {hp: 900}}\n"
        "creatures: [{id: rat, hp: 9000, damage: 7, accuracy: 100, attack_interval: 10ms}]\n"
        "rooms: [{id: pit, spawns: [{creature: rat}]}]\n");
    server_t *server = server_start_with(scratch_path(scratch, "world.yaml"),
                                         scratch_path(scratch, "data"), (const char *[]){NULL});
    g_autoptr(telnet_client_t) ada = telnet_client_open(server->telnet_port);
    SEND(ada, DO GMCP "create Ada pw\r\nattack rat\r\n");
    telnet_client_await(ada, PACKAGE("Char.Vitals {\"hp\":900,\"maxhp\":900}"));
    telnet_client_await(ada, SB GMCP "Char.Vitals {\"hp\":8");
    server_free(server);
}

Test(mud_clients, players_rooms_are_numbered_as_they_are_built)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    scratch_write(scratch, "world.yaml",
                  "zones: [{id: moor, name: The Moor, environment: heath}]\n"
                  "rooms: [{id: 3001, zone: moor}]\n"
                  "room_templates: [{id: hut, environment: indoors}]\n");
    server_t *server = server_start_with(scratch_path(scratch, "world.yaml"),
                                         scratch_path(scratch, "data"), (const char *[]){NULL});
    g_autoptr(telnet_client_t) ada = telnet_client_open(server->telnet_port);
    SEND(ada, DO GMCP);
    assert_contains(exchange(ada, "create Ada pw"),
                    "\"area\":\"The Moor\",\"environment\":\"heath\"");
    exchange(ada, "build hut");
    exchange(ada, "build hut");
    const char *visit = exchange(ada, "visit ada~2");
    assert_contains(visit, "{\"num\":2000000002,");
    assert_contains(visit, "\"indoors\",\"exits\":{\"out\":3001}");
    server_free(server);
}

Test(mud_clients, mssp_answers_before_a_login_in_both_its_forms)
{
    int64_t before_s = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(village->telnet, "Ada");
    g_autoptr(telnet_client_t) crawler = telnet_client_open(village->telnet);
    SEND(crawler, DO MSSP);
    g_autofree char *table = stream_take_through(telnet_client_stream(crawler), SE);
    static const char head[] = SB MSSP "\001NAME\002Littlemere\001PLAYERS\0021\001UPTIME\002";
    cr_assert(g_str_has_prefix(table, head), "%s", table);
    int64_t started_s = g_ascii_strtoll(table + strlen(head), NULL, 10);
    cr_assert(before_s <= started_s && started_s <= g_get_real_time() / G_USEC_PER_SEC);

    const char *plain = exchange(crawler, "MSSP-REQUEST");
    assert_contains(plain, "\r\nMSSP-REPLY-START\r\nNAME\tLittlemere\r\nPLAYERS\t1\r\n");
    assert_contains(plain, "\r\nMSSP-REPLY-END\r\n> " GA);
    assert_contains(exchange(ada, "MSSP-REQUEST"), "not a verb");
}
