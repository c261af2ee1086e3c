#include "tests/support/web_client.h"

#include "messages/codec.h"
#include "messages/mapping.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

struct web_client {
    stream_t stream;
    web_format_t format;
    wslay_frame_context_ptr frames;
    arena_t *arena;
    uint64_t last_id;
    const Warren__Welcome *welcome;
};

static ssize_t receive_bytes(uint8_t *buffer, size_t capacity, G_GNUC_UNUSED int flags, void *self)
{
    stream_t *stream = self;
    if (stream->unread->len == 0) {
        return -1;
    }
    size_t size = MIN(capacity, stream->unread->len);
    g_autofree char *bytes = stream_take(stream, size);
    memcpy(buffer, bytes, size);
    return (ssize_t)size;
}

static ssize_t append_bytes(const uint8_t *bytes, size_t size, G_GNUC_UNUSED int flags, void *out)
{
    g_string_append_len(out, (const char *)bytes, (gssize)size);
    return (ssize_t)size;
}

static int make_mask(uint8_t *mask, size_t size, G_GNUC_UNUSED void *unused)
{
    for (size_t i = 0; i < size; i++) {
        mask[i] = (uint8_t)g_random_int();
    }
    return 0;
}

static const struct wslay_frame_callbacks frame_callbacks = {append_bytes, receive_bytes,
                                                             make_mask};

void web_frame_append(GString *out, enum wslay_opcode opcode, bool is_final, const void *payload,
                      size_t size)
{
    wslay_frame_context_ptr writer = NULL;
    cr_assert_eq(wslay_frame_context_init(&writer, &frame_callbacks, out), 0);
    struct wslay_frame_iocb frame = {.fin = is_final,
                                     .opcode = (uint8_t)opcode,
                                     .payload_length = size,
                                     .mask = true,
                                     .data = payload,
                                     .data_length = size};
    cr_assert_eq(wslay_frame_send(writer, &frame), (ssize_t)size);
    wslay_frame_context_free(writer);
}

static bool try_send_frame(web_client_t *client, enum wslay_opcode opcode, const void *payload,
                           size_t size)
{
    g_autoptr(GString) frame = g_string_new(NULL);
    web_frame_append(frame, opcode, true, payload, size);
    return stream_write(&client->stream, frame->str, frame->len);
}

void web_client_send_frame(web_client_t *client, enum wslay_opcode opcode, const char *text)
{
    cr_assert(try_send_frame(client, opcode, text, strlen(text)));
}

static bool try_read_frame(web_client_t *client, web_frame_t *frame)
{
    uint8_t *payload = NULL;
    size_t size = 0;
    struct wslay_frame_iocb piece = {0};
    while (payload == NULL || size < piece.payload_length) {
        ssize_t status = wslay_frame_recv(client->frames, &piece);
        if (status == WSLAY_ERR_WANT_READ) {
            if (client->stream.unread->len == 0 && !stream_read_more(&client->stream)) {
                return false;
            }
            continue;
        }
        cr_assert(status >= 0 && piece.fin && !piece.mask, "the server sent a bad frame");
        if (payload == NULL) {
            payload = arena_alloc(client->arena, piece.payload_length + 1);
        }
        memcpy(payload + size, piece.data, piece.data_length);
        size += piece.data_length;
    }
    *frame = (web_frame_t){.opcode = piece.opcode, .payload = payload, .size = size};
    return true;
}

web_frame_t web_client_await_frame(web_client_t *client, enum wslay_opcode opcode)
{
    web_frame_t frame = {0};
    do {
        cr_assert(try_read_frame(client, &frame), "the connection ended before frame %d", opcode);
    } while (frame.opcode != opcode);
    return frame;
}

int web_client_await_close(web_client_t *client)
{
    web_frame_t frame = web_client_await_frame(client, WSLAY_CONNECTION_CLOSE);
    cr_assert_geq(frame.size, 2);
    int status = frame.payload[0] << CHAR_BIT | frame.payload[1];
    cr_assert_not(try_read_frame(client, &frame), "a frame followed the close");
    return status;
}

char *web_handshake(const char *headers)
{
    return g_strconcat("GET /ws HTTP/1.1\r\n"
                       "Host: localhost\r\n"
                       "Upgrade: websocket\r\n"
                       "Connection: keep-alive, Upgrade\r\n"
                       "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                       "Sec-WebSocket-Version: 13\r\n",
                       headers, "\r\n", NULL);
}

char *web_fetch(uint16_t port, const char *request)
{
    stream_t stream = stream_connect(port);
    cr_assert(stream_write(&stream, request, strlen(request)));
    char *response = stream_take_rest(&stream);
    stream_close(&stream);
    return response;
}

web_client_t *web_client_adopt(stream_t stream, web_format_t format)
{
    web_client_t *client = g_new0(web_client_t, 1);
    client->stream = stream;
    client->format = format;
    client->arena = arena_new();
    cr_assert_eq(wslay_frame_context_init(&client->frames, &frame_callbacks, &client->stream), 0);
    return client;
}

web_client_t *web_client_open(uint16_t port, web_format_t format)
{
    const char *header = format == WEB_JSON ? "Sec-WebSocket-Protocol: warren.v1.json\r\n"
                                            : "Sec-WebSocket-Protocol: warren.v1.protobuf\r\n";
    g_autofree char *request = web_handshake(header);
    stream_t stream = stream_connect(port);
    cr_assert(stream_write(&stream, request, strlen(request)));
    g_autofree char *response = stream_take_through(&stream, "\r\n\r\n");
    assert_contains(response, header);

    web_client_t *client = web_client_adopt(stream, format);
    cr_assert_eq(web_client_next(client)->body_case, WARREN__SERVER_MESSAGE__BODY_HELLO);
    return client;
}

web_client_t *web_client_create(uint16_t port, web_format_t format, const char *name)
{
    web_client_t *client = web_client_open(port, format);
    web_client_send(client, "{'id': 0, 'create': {'name': '%s', 'password': '" TEST_PASSWORD "'}}",
                    name);
    const Warren__Reply *reply = web_client_reply(client);
    cr_assert_eq(reply->body_case, WARREN__REPLY__BODY_WELCOME, "%s", reply->message);
    return client;
}

void web_client_free(web_client_t *client)
{
    wslay_frame_context_free(client->frames);
    stream_close(&client->stream);
    arena_free(client->arena);
    g_free(client);
}

const Warren__Welcome *web_client_welcome(const web_client_t *client)
{
    return client->welcome;
}

bool web_client_try_send_request(web_client_t *client, const Warren__Request *request)
{
    client->last_id = MAX(client->last_id, request->id);
    if (client->format == WEB_PROTOBUF) {
        g_autoptr(GByteArray) packed = g_byte_array_new();
        codec_pack(packed, &request->base);
        return try_send_frame(client, WSLAY_BINARY_FRAME, packed->data, packed->len);
    }
    g_autoptr(json_t) json = mapping_to_json(&request->base);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    return try_send_frame(client, WSLAY_TEXT_FRAME, text, strlen(text));
}

static void *parse_json(web_client_t *client, const ProtobufCMessageDescriptor *descriptor,
                        const char *text)
{
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    cr_assert_not_null(json, "not JSON: %s", text);
    g_autoptr(GError) error = NULL;
    void *message = mapping_from_json(client->arena, descriptor, json, &error);
    cr_assert_not_null(message, "%s: %s", error->message, text);
    return message;
}

void web_client_send(web_client_t *client, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Warren__Request *request =
        parse_json(client, &warren__request__descriptor, g_strdelimit(text, "'", '"'));
    cr_assert(web_client_try_send_request(client, request), "the server closed the connection");
}

static const Warren__ServerMessage *parse_frame(web_client_t *client, const web_frame_t *frame)
{
    const ProtobufCMessageDescriptor *descriptor = &warren__server_message__descriptor;
    if (client->format == WEB_JSON) {
        cr_assert_eq(frame->opcode, WSLAY_TEXT_FRAME);
        return parse_json(client, descriptor, (const char *)frame->payload);
    }
    cr_assert_eq(frame->opcode, WSLAY_BINARY_FRAME);
    const Warren__ServerMessage *message =
        codec_unpack(client->arena, descriptor, frame->payload, frame->size);
    cr_assert_not_null(message);
    return message;
}

const Warren__ServerMessage *web_client_try_next(web_client_t *client)
{
    web_frame_t frame = {0};
    do {
        if (!try_read_frame(client, &frame) || frame.opcode == WSLAY_CONNECTION_CLOSE) {
            return NULL;
        }
        if (frame.opcode == WSLAY_PING) {
            try_send_frame(client, WSLAY_PONG, frame.payload, frame.size);
        }
    } while (frame.opcode == WSLAY_PING || frame.opcode == WSLAY_PONG);

    const Warren__ServerMessage *message = parse_frame(client, &frame);
    if (message->body_case == WARREN__SERVER_MESSAGE__BODY_REPLY &&
        message->reply->body_case == WARREN__REPLY__BODY_WELCOME) {
        client->welcome = message->reply->welcome;
    }
    return message;
}

const Warren__ServerMessage *web_client_next(web_client_t *client)
{
    const Warren__ServerMessage *message = web_client_try_next(client);
    cr_assert_not_null(message, "the server closed the connection");
    return message;
}

const Warren__Reply *web_client_try_reply(web_client_t *client)
{
    const Warren__ServerMessage *message = NULL;
    do {
        message = web_client_try_next(client);
    } while (message != NULL && message->body_case != WARREN__SERVER_MESSAGE__BODY_REPLY);
    return message == NULL ? NULL : message->reply;
}

const Warren__Reply *web_client_reply(web_client_t *client)
{
    const Warren__Reply *reply = web_client_try_reply(client);
    cr_assert_not_null(reply, "the server closed the connection");
    return reply;
}

const Warren__Event *web_client_await_event(web_client_t *client, Warren__Event__BodyCase kind)
{
    for (;;) {
        const Warren__ServerMessage *message = web_client_next(client);
        if (message->body_case == WARREN__SERVER_MESSAGE__BODY_EVENT &&
            message->event->body_case == kind) {
            return message->event;
        }
    }
}

const Warren__Reply *web_client_command(web_client_t *client, const char *line)
{
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = client->last_id + 1;
    request.body_case = WARREN__REQUEST__BODY_LINE;
    request.line = arena_strdup(client->arena, line);
    cr_assert(web_client_try_send_request(client, &request), "the server closed the connection");
    const Warren__Reply *reply = web_client_reply(client);
    cr_assert_eq(reply->id, request.id);
    return reply;
}

stream_t *web_client_stream(web_client_t *client)
{
    return &client->stream;
}
