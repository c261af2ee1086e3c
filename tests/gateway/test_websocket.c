#include "gateway/websocket.h"
#include "tests/gateway/village.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"
#include "tests/support/web_client.h"

TestSuite(websocket, .timeout = TEST_TIMEOUT_S);

static void append_frame(GString *out, enum wslay_opcode opcode, bool is_final, const char *text)
{
    web_frame_append(out, opcode, is_final, text, strlen(text));
}

static void check_refusal(web_client_t *client, enum wslay_opcode opcode, const char *payload,
                          uint64_t id, const char *cause)
{
    web_client_send_frame(client, opcode, payload);
    const Warren__Reply *reply = web_client_reply(client);
    cr_assert_eq(reply->code, WARREN__CODE__BAD_REQUEST);
    cr_assert_eq(reply->id, id);
    assert_contains(reply->message, cause);
}

Test(websocket, json_protobuf_and_telnet_players_hear_each_other)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    g_autoptr(web_client_t) bo = web_client_create(village->web, WEB_PROTOBUF, "Bo");
    g_autoptr(telnet_client_t) cy = telnet_client_create(village->telnet, "Cy");

    web_client_send(bo, "{'id': 1, 'action': {'verb': 'say', 'text': 'héllo'}}");
    cr_assert_str_eq(web_client_await_event(ada, WARREN__EVENT__BODY_SAID)->said->text, "héllo");
    cr_assert_str_eq(web_client_await_event(bo, WARREN__EVENT__BODY_SAID)->said->name, "Bo");
    cr_assert_eq(web_client_reply(bo)->code, WARREN__CODE__OK);
    telnet_client_await(cy, "Bo says, \"héllo\"\r\n");
    cr_assert_str_eq(web_client_command(ada, "look")->room->name, "The Green");
}

Test(websocket, json_is_the_default_and_a_request_may_share_the_handshakes_packet)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *handshake = web_handshake("");
    g_autoptr(GString) packet = g_string_new(handshake);
    append_frame(packet, WSLAY_TEXT_FRAME, true, "{\"id\": 7, \"line\": \"help\"}");
    stream_t stream = stream_connect(village->web);
    cr_assert(stream_write(&stream, packet->str, packet->len));

    g_autofree char *response = stream_take_through(&stream, "\r\n\r\n");
    assert_contains(response, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    assert_lacks(response, "Sec-WebSocket-Protocol");
    g_autoptr(web_client_t) client = web_client_adopt(stream, WEB_JSON);
    cr_assert_eq(web_client_next(client)->hello->protocol, 1);
    cr_assert_eq(web_client_reply(client)->id, 7);
}

Test(websocket, fragments_and_pings_mean_the_same_wherever_they_are_cut)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    g_autoptr(telnet_client_t) pacer = telnet_client_open(village->telnet);
    for (size_t cut = 1, size = SIZE_MAX; cut < size; cut++) {
        g_autofree char *start = g_strdup_printf("{\"id\":%5zu,\"line\":\"say \303", 2 * cut);
        g_autofree char *next = g_strdup_printf("{\"id\":%110zu,\"line\":\"look\"}", 2 * cut + 1);
        g_autoptr(GString) input = g_string_new(NULL);
        append_frame(input, WSLAY_TEXT_FRAME, false, start);
        append_frame(input, WSLAY_PING, true, "there?");
        append_frame(input, WSLAY_CONTINUATION_FRAME, false, "");
        append_frame(input, WSLAY_CONTINUATION_FRAME, true, "\251\"}");
        append_frame(input, WSLAY_TEXT_FRAME, true, next);
        size = input->len;

        cr_assert(stream_write(web_client_stream(ada), input->str, cut));
        /* Once this is answered, the first part has been read on its own. */
        telnet_client_command(pacer, "%s", "");
        cr_assert(stream_write(web_client_stream(ada), input->str + cut, size - cut));
        cr_assert_str_eq((const char *)web_client_await_frame(ada, WSLAY_PONG).payload, "there?");
        cr_assert_str_eq(web_client_await_event(ada, WARREN__EVENT__BODY_SAID)->said->text, "é");
        cr_assert_eq(web_client_reply(ada)->id, 2 * cut);
        cr_assert_eq(web_client_reply(ada)->body_case, WARREN__REPLY__BODY_ROOM);
    }
}

Test(websocket, a_malformed_request_is_refused_with_its_cause_and_the_connection_lives)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    check_refusal(ada, WSLAY_TEXT_FRAME, "look", 0, "not valid JSON");
    check_refusal(ada, WSLAY_TEXT_FRAME, "", 0, "not valid JSON");
    check_refusal(ada, WSLAY_TEXT_FRAME, "[]", 0, "not a request");
    check_refusal(ada, WSLAY_TEXT_FRAME, "{\"id\": 9, \"lime\": \"look\"}", 9, "lime");
    check_refusal(ada, WSLAY_BINARY_FRAME, "{}", 0, "text frames");
    cr_assert_eq(web_client_command(ada, "look")->code, WARREN__CODE__OK);

    g_autoptr(web_client_t) bo = web_client_create(village->web, WEB_PROTOBUF, "Bo");
    check_refusal(bo, WSLAY_BINARY_FRAME, "", 0, "protobuf");
    check_refusal(bo, WSLAY_BINARY_FRAME, "\010\254\002\052\011cut", 300, "protobuf");
    check_refusal(bo, WSLAY_TEXT_FRAME, "{}", 0, "binary frames");
    cr_assert_eq(web_client_command(bo, "look")->code, WARREN__CODE__OK);
}

Test(websocket, bad_text_in_protobuf_reaches_a_json_client_harmless)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_JSON, "Ada");
    g_autoptr(web_client_t) bo = web_client_create(village->web, WEB_PROTOBUF, "Bo");
    web_client_command(bo, "say a\377\303(\033[2J\r\nAda has left the game. <b>%s");
    const char *heard = web_client_await_event(ada, WARREN__EVENT__BODY_SAID)->said->text;
    cr_assert_null(strpbrk(heard, "\033\r\n"));
    assert_contains(heard, "<b>%s");
}

static int close_status_after(const village_t *village, const GString *input)
{
    g_autoptr(web_client_t) client = web_client_open(village->web, WEB_JSON);
    cr_assert(stream_write(web_client_stream(client), input->str, input->len));
    return web_client_await_close(client);
}

Test(websocket, a_close_is_echoed_and_a_breach_gets_its_status)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(GString) input = g_string_new(NULL);
    append_frame(input, WSLAY_CONNECTION_CLOSE, true, "\003\351");
    cr_assert_eq(close_status_after(village, input), WSLAY_CODE_GOING_AWAY);

    append_frame(g_string_truncate(input, 0), WSLAY_TEXT_FRAME, true, "\303(");
    cr_assert_eq(close_status_after(village, input), WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA);

    append_frame(g_string_truncate(input, 0), WSLAY_CONTINUATION_FRAME, true, "x");
    cr_assert_eq(close_status_after(village, input), WSLAY_CODE_PROTOCOL_ERROR);

    g_string_assign(input, "\201\010unmasked");
    cr_assert_eq(close_status_after(village, input), WSLAY_CODE_PROTOCOL_ERROR);
}

Test(websocket, the_size_limit_holds_for_whole_and_fragmented_messages)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autofree char *largest = g_strnfill(WEBSOCKET_MESSAGE_BYTES_MAX, ' ');
    g_autoptr(web_client_t) client = web_client_open(village->web, WEB_JSON);
    check_refusal(client, WSLAY_TEXT_FRAME, largest, 0, "JSON");

    g_autofree char *huge = g_strnfill(1000000, ' ');
    g_autoptr(GString) input = g_string_new(NULL);
    append_frame(input, WSLAY_TEXT_FRAME, true, huge);
    cr_assert_eq(close_status_after(village, input), WSLAY_CODE_MESSAGE_TOO_BIG);

    append_frame(g_string_truncate(input, 0), WSLAY_TEXT_FRAME, false, largest);
    append_frame(input, WSLAY_PING, true, "");
    append_frame(input, WSLAY_CONTINUATION_FRAME, false, " ");
    cr_assert_eq(close_status_after(village, input), WSLAY_CODE_MESSAGE_TOO_BIG);
}

Test(websocket, quit_is_followed_by_a_goodbye_and_a_normal_close)
{
    g_autoptr(village_t) village = village_start(NULL);
    g_autoptr(web_client_t) ada = web_client_create(village->web, WEB_PROTOBUF, "Ada");
    cr_assert_eq(web_client_command(ada, "quit")->code, WARREN__CODE__OK);
    cr_assert_eq(web_client_next(ada)->event->goodbye->reason, WARREN__GOODBYE__REASON__QUIT);
    cr_assert_eq(web_client_await_close(ada), WSLAY_CODE_NORMAL_CLOSURE);
}
