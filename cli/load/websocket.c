#include "cli/load/websocket.h"

#include "cli/load/handshake.h"
#include "messages/errors.h"

#include <string.h>
#include <wslay/wslay.h>

enum {
    READ_BYTES = 64 * 1024,
    MESSAGE_BYTES_MAX = 16 * 1024 * 1024, /* A longer one loses the link. */
};

/* The header of a frame from a server, RFC 6455 section 5.2. */
enum {
    FINAL_BINARY_FRAME = 0x82,
    FINAL_PING_FRAME = 0x89,
    SHORT_HEADER_BYTES = 2,
    MEDIUM_HEADER_BYTES = 4,
    MEDIUM_LENGTH_FOLLOWS = 126,
};

struct dialer {
    uv_loop_t *loop;
    char *address;
    struct addrinfo *resolved;
    GByteArray *frames; /* Gathers headers and payloads into one write. */
    char incoming[READ_BYTES];
};

struct websocket {
    uv_tcp_t tcp;
    uv_connect_t connecting;
    dialer_t *dialer;
    const websocket_hooks_t *hooks; /* NULL once lost or closed. */
    void *context;
    handshake_t *handshake; /* NULL once open. */
    wslay_event_context_ptr framer;
    bool needs_framer; /* It may hold a part of a message. */
    const char *unread;
    size_t unread_size;
};

typedef struct {
    uv_write_t request;
    char bytes[];
} queued_write_t;

dialer_t *dialer_new(uv_loop_t *loop, const char *address, GError **error)
{
    g_autofree char *uri = g_strconcat("ws://", address, NULL);
    g_autofree char *host = NULL;
    int port = 0;
    if (!g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, &host, &port, error)) {
        return NULL;
    }
    g_autofree char *service = g_strdup_printf("%d", port);
    struct addrinfo *resolved = NULL;
    int failure =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &resolved);
    if (failure != 0) {
        error_set(error, "cannot find %s: %s", address, gai_strerror(failure));
        return NULL;
    }
    dialer_t *dialer = g_new(dialer_t, 1);
    dialer->loop = loop;
    dialer->address = g_strdup(address);
    dialer->resolved = resolved;
    dialer->frames = g_byte_array_new();
    return dialer;
}

void dialer_free(dialer_t *dialer)
{
    if (dialer != NULL) {
        g_free(dialer->address);
        freeaddrinfo(dialer->resolved);
        g_byte_array_unref(dialer->frames);
        g_free(dialer);
    }
}

const char *dialer_address(const dialer_t *dialer)
{
    return dialer->address;
}

static uv_stream_t *stream_of(websocket_t *socket)
{
    return (uv_stream_t *)&socket->tcp;
}

static void lose(websocket_t *socket, const char *reason)
{
    const websocket_hooks_t *hooks = g_steal_pointer(&socket->hooks);
    if (hooks != NULL) {
        uv_read_stop(stream_of(socket));
        hooks->lost(socket->context, reason);
    }
}

static void on_written(uv_write_t *request, G_GNUC_UNUSED int status)
{
    g_free(request);
}

/* Failures are left for the reading side to find, after whatever the server said last. */
static void write_bytes(websocket_t *socket, const void *bytes, size_t size)
{
    uv_buf_t buffer = {.base = (char *)bytes, .len = size};
    int result = uv_try_write(stream_of(socket), &buffer, 1);
    size_t written = (size_t)MAX(result, 0);
    if (written == size) {
        return;
    }
    queued_write_t *queued = g_malloc(sizeof(queued_write_t) + size - written);
    buffer.len = size - written;
    buffer.base = memcpy(queued->bytes, buffer.base + written, buffer.len);
    if (uv_write(&queued->request, stream_of(socket), &buffer, 1, on_written) != 0) {
        g_free(queued);
    }
}

static void write_frames(websocket_t *socket)
{
    GByteArray *frames = socket->dialer->frames;
    wslay_event_send(socket->framer);
    if (frames->len > 0) {
        write_bytes(socket, frames->data, frames->len);
        g_byte_array_set_size(frames, 0);
    }
}

static ssize_t gather_frame(G_GNUC_UNUSED wslay_event_context_ptr framer, const uint8_t *bytes,
                            size_t size, G_GNUC_UNUSED int flags, void *data)
{
    websocket_t *socket = data;
    g_byte_array_append(socket->dialer->frames, bytes, (guint)size);
    return (ssize_t)size;
}

static ssize_t supply_unread(wslay_event_context_ptr framer, uint8_t *bytes, size_t size,
                             G_GNUC_UNUSED int flags, void *data)
{
    websocket_t *socket = data;
    size = MIN(size, socket->unread_size);
    if (size == 0) {
        wslay_event_set_error(framer, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, socket->unread, size);
    socket->unread += size;
    socket->unread_size -= size;
    return (ssize_t)size;
}

static int make_mask(G_GNUC_UNUSED wslay_event_context_ptr framer, uint8_t *mask, size_t size,
                     G_GNUC_UNUSED void *data)
{
    for (size_t i = 0; i < size; i++) {
        mask[i] = (uint8_t)g_random_int();
    }
    return 0;
}

static void on_message(G_GNUC_UNUSED wslay_event_context_ptr framer,
                       const struct wslay_event_on_msg_recv_arg *message, void *data)
{
    websocket_t *socket = data;
    if (message->opcode == WSLAY_CONNECTION_CLOSE) {
        lose(socket, "the server closed the connection");
    } else if (!wslay_is_ctrl_frame(message->opcode) && socket->hooks != NULL) {
        socket->hooks->message(socket->context, message->msg, message->msg_length);
    }
}

static void read_handshake(websocket_t *socket)
{
    g_autoptr(GError) error = NULL;
    size_t used = 0;
    if (!handshake_read(socket->handshake, socket->unread, socket->unread_size, &used, &error)) {
        lose(socket, error->message);
        return;
    }
    socket->unread += used;
    socket->unread_size -= used;
    if (handshake_is_done(socket->handshake)) {
        g_clear_pointer(&socket->handshake, handshake_free);
        socket->hooks->opened(socket->context);
    }
}

static void read_by_framer(websocket_t *socket)
{
    if (wslay_event_recv(socket->framer) != 0 || !wslay_event_want_read(socket->framer)) {
        lose(socket, "the server sent a malformed or oversized WebSocket frame");
    } else if (socket->hooks != NULL) {
        write_frames(socket); /* Pongs. */
    }
}

/* 0 unless the bytes start with a whole binary message or ping, of under 64 KiB. */
static size_t measure_plain_frame(const uint8_t *bytes, size_t size, size_t *header_size)
{
    if (size < SHORT_HEADER_BYTES ||
        (bytes[0] != FINAL_BINARY_FRAME && bytes[0] != FINAL_PING_FRAME)) {
        return 0;
    }
    size_t length = bytes[1];
    *header_size = SHORT_HEADER_BYTES;
    if (length == MEDIUM_LENGTH_FOLLOWS && size >= MEDIUM_HEADER_BYTES) {
        length = (size_t)bytes[2] << CHAR_BIT | bytes[3];
        *header_size = MEDIUM_HEADER_BYTES;
    } else if (length >= MEDIUM_LENGTH_FOLLOWS) {
        return 0;
    }
    return *header_size + length <= size ? *header_size + length : 0;
}

/* Nearly every message arrives whole, and is handed on where it lies: wslay's copies and
 * allocations would be a fifth of a load generator's time. It takes over at the first that does
 * not. */
static void read_frames(websocket_t *socket)
{
    const char *end = socket->unread + socket->unread_size;
    while (socket->hooks != NULL && socket->unread < end) {
        const uint8_t *frame = (const uint8_t *)socket->unread;
        size_t left = (size_t)(end - socket->unread);
        size_t header_size = 0;
        size_t size = socket->needs_framer ? 0 : measure_plain_frame(frame, left, &header_size);
        if (size > 0 && frame[0] == FINAL_BINARY_FRAME) {
            socket->unread += size;
            socket->hooks->message(socket->context, frame + header_size, size - header_size);
        } else {
            socket->needs_framer = size == 0;
            socket->unread_size = size > 0 ? size : left;
            read_by_framer(socket);
        }
    }
}

static void lend_buffer(uv_handle_t *handle, G_GNUC_UNUSED size_t wanted, uv_buf_t *buffer)
{
    websocket_t *socket = handle->data;
    *buffer = uv_buf_init(socket->dialer->incoming, READ_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    websocket_t *socket = stream->data;
    if (size < 0) {
        lose(socket, size == UV_EOF ? "the server closed the connection" : uv_strerror((int)size));
        return;
    }
    socket->unread = buffer->base;
    socket->unread_size = (size_t)size;
    if (size > 0 && socket->handshake != NULL) {
        read_handshake(socket);
    }
    if (socket->hooks != NULL && socket->handshake == NULL) {
        read_frames(socket);
    }
}

static void on_connected(uv_connect_t *connecting, int status)
{
    websocket_t *socket = connecting->handle->data;
    if (status != 0) {
        lose(socket, uv_strerror(status));
        return;
    }
    const char *request = handshake_request(socket->handshake);
    write_bytes(socket, request, strlen(request));
    uv_read_start(stream_of(socket), lend_buffer, on_read);
}

websocket_t *websocket_open(dialer_t *dialer, const char *path, const char *subprotocol,
                            const websocket_hooks_t *hooks, void *context, GError **error)
{
    static const struct wslay_event_callbacks callbacks = {.recv_callback = supply_unread,
                                                           .send_callback = gather_frame,
                                                           .genmask_callback = make_mask,
                                                           .on_msg_recv_callback = on_message};
    websocket_t *socket = g_new(websocket_t, 1);
    *socket = (websocket_t){.dialer = dialer, .hooks = hooks, .context = context};
    socket->handshake = handshake_new(dialer->address, path, subprotocol);
    if (wslay_event_context_client_init(&socket->framer, &callbacks, socket) != 0) {
        g_error("out of memory");
    }
    wslay_event_config_set_max_recv_msg_length(socket->framer, MESSAGE_BYTES_MAX);
    uv_tcp_init(dialer->loop, &socket->tcp);
    uv_tcp_nodelay(&socket->tcp, 1);
    socket->tcp.data = socket;

    int status =
        uv_tcp_connect(&socket->connecting, &socket->tcp, dialer->resolved->ai_addr, on_connected);
    if (status != 0) {
        error_set(error, "cannot connect to %s: %s", dialer->address, uv_strerror(status));
        websocket_close(socket);
        return NULL;
    }
    return socket;
}

void websocket_send(websocket_t *socket, const uint8_t *bytes, size_t size)
{
    wslay_event_queue_msg(socket->framer,
                          &(struct wslay_event_msg){WSLAY_BINARY_FRAME, bytes, size});
    write_frames(socket);
}

static void on_closed(uv_handle_t *handle)
{
    websocket_t *socket = handle->data;
    handshake_free(socket->handshake);
    wslay_event_context_free(socket->framer);
    g_free(socket);
}

void websocket_close(websocket_t *socket)
{
    if (socket == NULL) {
        return;
    }
    if (socket->hooks != NULL && socket->handshake == NULL) {
        wslay_event_queue_close(socket->framer, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        write_frames(socket);
    }
    socket->hooks = NULL;
    uv_close((uv_handle_t *)&socket->tcp, on_closed);
}
