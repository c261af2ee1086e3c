/* The load generator's WebSocket client, against a server whose every byte the test writes. */
#include "cli/load/websocket.h"
#include "gateway/frame.h"
#include "gateway/websocket.h"
#include "messages/endpoint.h"
#include "tests/support/stream.h"
#include "tests/support/suite.h"

#include <netinet/tcp.h>
#include <unistd.h>

/* The first byte of a frame. */
#define WHOLE "\x82"
#define WHOLE_TEXT "\x81"
#define FIRST_PART "\x02"
#define MIDDLE_PART "\x00"
#define LAST_PART "\x80"
#define PING "\x89"
#define PONG "\x8a"
#define CLOSE "\x88"

#define BYTES(literal) literal, sizeof(literal) - 1

enum {
    MASKED_HEADER_BYTES = 6,
    MASK_BYTES = 4,
    PIECE_BYTES_MAX = 16 * 1024, /* So that a write never waits for the client. */
};

typedef struct {
    uv_loop_t loop;
    dialer_t *dialer;
    websocket_t *client;
    stream_t server;
    GString *heard; /* What the hooks were told, each followed by a bar. */
    bool is_over;
} call_t;

TestSuite(load_websocket, .timeout = TEST_TIMEOUT_S);

static void on_opened(void *context)
{
    call_t *call = context;
    g_string_append(call->heard, "opened|");
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    call_t *call = context;
    g_string_append_len(call->heard, (const char *)bytes, (gssize)size);
    g_string_append_c(call->heard, '|');
    if (g_str_has_suffix(call->heard->str, "|hang up|")) {
        websocket_close(g_steal_pointer(&call->client));
        call->is_over = true;
    }
}

static void on_lost(void *context, const char *reason)
{
    call_t *call = context;
    g_string_append_printf(call->heard, "%s|", reason);
    call->is_over = true;
}

static int listen_on_free_port(char **address)
{
    endpoint_t endpoint;
    cr_assert(endpoint_parse("127.0.0.1:0", &endpoint, NULL));
    struct sockaddr *name = (struct sockaddr *)&endpoint.address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert_eq(bind(listener, name, endpoint.size), 0);
    cr_assert_eq(listen(listener, 1), 0);
    cr_assert_eq(getsockname(listener, name, &endpoint.size), 0);
    *address = endpoint_format(&endpoint);
    return listener;
}

/* Returns the server's answer to the handshake, which it has not sent. */
static GString *dial(call_t *call)
{
    static const websocket_hooks_t hooks = {on_opened, on_message, on_lost};
    g_autofree char *address = NULL;
    int listener = listen_on_free_port(&address);
    *call = (call_t){.heard = g_string_new(NULL)};
    cr_assert_eq(uv_loop_init(&call->loop), 0);
    call->dialer = dialer_new(&call->loop, address, NULL);
    call->client = websocket_open(call->dialer, "/", NULL, &hooks, call, NULL);
    call->server = (stream_t){accept(listener, NULL, NULL), g_string_new(NULL)};
    close(listener);
    setsockopt(call->server.descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    uv_run(&call->loop, UV_RUN_ONCE);

    g_free(stream_take_through(&call->server, "Sec-WebSocket-Key: "));
    g_autofree char *key = g_strchomp(stream_take_through(&call->server, "\r\n\r\n"));
    g_autofree char *proof = websocket_accept_key(key);
    GString *answer = g_string_new(NULL);
    g_string_printf(answer, "HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                    proof);
    return answer;
}

/* The client reads before this returns, so that the next bytes come in another read. */
static void serve(call_t *call, const char *bytes, size_t size)
{
    for (size_t sent = 0; sent < size && !call->is_over; sent += PIECE_BYTES_MAX) {
        cr_assert(stream_write(&call->server, bytes + sent, MIN(size - sent, PIECE_BYTES_MAX)));
        uv_run(&call->loop, UV_RUN_ONCE);
    }
}

static void open_call(call_t *call)
{
    g_autoptr(GString) answer = dial(call);
    serve(call, answer->str, answer->len);
}

static void await_heard(call_t *call, const char *expected)
{
    while (call->heard->len < strlen(expected) && !call->is_over) {
        uv_run(&call->loop, UV_RUN_ONCE);
    }
    cr_assert_str_eq(call->heard->str, expected);
}

static void end_call(call_t *call)
{
    websocket_close(call->client);
    uv_run(&call->loop, UV_RUN_DEFAULT);
    cr_assert_eq(uv_loop_close(&call->loop), 0);
    dialer_free(call->dialer);
    stream_close(&call->server);
    g_string_free(call->heard, TRUE);
}

static void await_pong(call_t *call, const char *payload)
{
    size_t size = MASKED_HEADER_BYTES + strlen(payload);
    while (call->server.unread->len < size) {
        cr_assert(stream_read_more(&call->server));
    }
    g_autofree char *frame = stream_take(&call->server, size);
    char *masked = frame + MASKED_HEADER_BYTES;
    const char *mask = masked - MASK_BYTES;
    for (size_t i = 0; i < strlen(payload); i++) {
        masked[i] = (char)(masked[i] ^ mask[i % MASK_BYTES]);
    }
    cr_assert_eq(frame[0], PONG[0]);
    cr_assert_str_eq(masked, payload);
}

/* Its text looks like whole frames wherever it is cut. */
static void add_message(GString *frames, GString *expected, size_t size)
{
    static const char decoy[] = WHOLE "\001x";
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < size; i++) {
        g_string_append_c(text, decoy[i % strlen(decoy)]);
    }
    frame_append(frames, WSLAY_BINARY_FRAME, text->str, size);
    g_string_append_printf(expected, "%s|", text->str);
}

static void add_every_kind_of_frame(GString *frames, GString *expected)
{
    add_message(frames, expected, 6);
    add_message(frames, expected, 0);
    g_string_append_len(frames, BYTES(PING "\003one"));
    add_message(frames, expected, 126);
    g_string_append_len(frames, BYTES(FIRST_PART "\002in" MIDDLE_PART "\006 three"));
    g_string_append_len(frames, BYTES(PING "\003two" LAST_PART "\006 parts"));
    g_string_append_len(frames, BYTES(WHOLE_TEXT "\004text"));
    g_string_append(expected, "in three parts|text|");
    add_message(frames, expected, 3);
}

Test(load_websocket, hears_each_message_once_wherever_the_bytes_are_cut)
{
    bool has_more_cuts = true;
    for (size_t cut = 0; has_more_cuts; cut++) {
        call_t call;
        g_autoptr(GString) bytes = dial(&call);
        g_autoptr(GString) expected = g_string_new("opened|");
        add_every_kind_of_frame(bytes, expected);
        serve(&call, bytes->str, cut);
        serve(&call, bytes->str + cut, bytes->len - cut);
        await_heard(&call, expected->str);
        await_pong(&call, "one");
        await_pong(&call, "two");
        end_call(&call);
        has_more_cuts = cut + 1 < bytes->len;
    }
}

Test(load_websocket, hears_messages_that_come_a_byte_at_a_time)
{
    call_t call;
    g_autoptr(GString) bytes = dial(&call);
    g_autoptr(GString) expected = g_string_new("opened|");
    add_every_kind_of_frame(bytes, expected);
    for (size_t i = 0; i < bytes->len; i++) {
        serve(&call, bytes->str + i, 1);
    }
    await_heard(&call, expected->str);
    end_call(&call);
}

Test(load_websocket, hears_a_message_of_each_length_at_which_the_header_changes)
{
    static const size_t sizes[] = {125, 126, 127, 255, 256, 10000, UINT16_MAX, UINT16_MAX + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        call_t call;
        open_call(&call);
        g_autoptr(GString) frames = g_string_new(NULL);
        g_autoptr(GString) expected = g_string_new("opened|");
        add_message(frames, expected, sizes[i]);
        add_message(frames, expected, 3);
        serve(&call, frames->str, frames->len);
        await_heard(&call, expected->str);
        end_call(&call);
    }
}

static void assert_ends_with(const char *frames, size_t size, const char *last_heard)
{
    call_t call;
    open_call(&call);
    g_autoptr(GString) bytes = g_string_new(WHOLE "\005first");
    g_string_append_len(bytes, frames, (gssize)size);
    g_string_append(bytes, WHOLE "\004late");
    serve(&call, bytes->str, bytes->len);
    g_autofree char *expected = g_strdup_printf("opened|first|%s|", last_heard);
    await_heard(&call, expected);
    end_call(&call);
}

Test(load_websocket, hears_nothing_after_either_side_has_closed)
{
    assert_ends_with(BYTES(WHOLE "\007hang up"), "hang up");
    assert_ends_with(BYTES(CLOSE "\000"), "the server closed the connection");
}

Test(load_websocket, loses_the_link_at_a_malformed_frame)
{
    static const char reason[] = "the server sent a malformed or oversized WebSocket frame";
    assert_ends_with(BYTES(WHOLE "\x81maskx"), reason);
    assert_ends_with(BYTES(LAST_PART "\001x"), reason);
    assert_ends_with(BYTES(FIRST_PART "\001x" WHOLE "\001y"), reason);
    assert_ends_with(BYTES(WHOLE "\x7f\0\0\0\1\0\0\0\0"), reason);
}
