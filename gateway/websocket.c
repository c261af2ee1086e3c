/* wslay reads frames, and answers pings and closes. Its context takes 9 KiB, more than all else
 * that a player costs, so a link keeps one only while it is in the middle of a message. Otherwise
 * all links use the same one in turn. */
#include "gateway/websocket.h"

#include "gateway/decoder.h"
#include "gateway/frame.h"

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11" /* From RFC 6455. */

enum {
    MASK_BYTES = 4,
    SHA1_BYTES = 20,
};

typedef struct {
    link_t *link;
    websocket_reader_t *reader; /* NULL between messages. */
    bool is_protobuf;
} websocket_t;

struct websocket_reader {
    wslay_event_context_ptr context;
    const websocket_t *user;
    const char *input; /* What wslay has yet to take of the current read. */
    size_t input_size;
    /* Bytes given to wslay, less the whole size of each frame that it has begun. */
    int64_t bytes_past_frame;
    bool awaits_fragment;
};

static ssize_t give_input(wslay_event_context_ptr context, uint8_t *buffer, size_t capacity,
                          G_GNUC_UNUSED int flags, void *self)
{
    websocket_reader_t *reader = self;
    size_t size = MIN(capacity, reader->input_size);
    if (size == 0) {
        wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(buffer, reader->input, size);
    reader->input += size;
    reader->input_size -= size;
    reader->bytes_past_frame += (int64_t)size;
    return (ssize_t)size;
}

static ssize_t take_output(G_GNUC_UNUSED wslay_event_context_ptr context, const uint8_t *bytes,
                           size_t size, G_GNUC_UNUSED int flags, void *self)
{
    websocket_reader_t *reader = self;
    link_write(reader->user->link, bytes, size);
    return (ssize_t)size;
}

static void on_frame_start(G_GNUC_UNUSED wslay_event_context_ptr context,
                           const struct wslay_event_on_frame_recv_start_arg *frame, void *self)
{
    websocket_reader_t *reader = self;
    uint64_t size = frame_header_size(frame->payload_length) + MASK_BYTES + frame->payload_length;
    reader->bytes_past_frame -= (int64_t)size;
    if (!wslay_is_ctrl_frame(frame->opcode)) {
        reader->awaits_fragment = !frame->fin;
    }
}

static decoded_t decode(const websocket_t *websocket, arena_t *arena,
                        const struct wslay_event_on_msg_recv_arg *message)
{
    bool is_binary = message->opcode == WSLAY_BINARY_FRAME;
    if (is_binary != websocket->is_protobuf) {
        return (decoded_t){.problem = is_binary ? SUBPROTOCOL_JSON " takes text frames."
                                                : SUBPROTOCOL_PROTOBUF " takes binary frames."};
    }
    return is_binary ? decode_protobuf_request(arena, message->msg, message->msg_length)
                     : decode_json_request(arena, message->msg, message->msg_length);
}

static void on_message(G_GNUC_UNUSED wslay_event_context_ptr context,
                       const struct wslay_event_on_msg_recv_arg *message, void *self)
{
    const websocket_reader_t *reader = self;
    const websocket_t *websocket = reader->user;
    if (wslay_is_ctrl_frame(message->opcode)) {
        return;
    }
    arena_t *scratch = link_owner(websocket->link)->scratch;
    decoded_t decoded = decode(websocket, scratch, message);
    if (decoded.request != NULL) {
        link_request(websocket->link, decoded.request);
    } else {
        link_reject(websocket->link, decoded.id, decoded.problem);
    }
    arena_reset(scratch);
}

/* NULL if wslay has no memory. */
static websocket_reader_t *reader_new(void)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = give_input,
        .send_callback = take_output,
        .on_frame_recv_start_callback = on_frame_start,
        .on_msg_recv_callback = on_message,
    };
    websocket_reader_t *reader = g_new0(websocket_reader_t, 1);
    if (wslay_event_context_server_init(&reader->context, &callbacks, reader) != 0) {
        g_free(reader);
        return NULL;
    }
    wslay_event_config_set_max_recv_msg_length(reader->context, WEBSOCKET_MESSAGE_BYTES_MAX);
    return reader;
}

void websocket_reader_free(websocket_reader_t *reader)
{
    if (reader != NULL) {
        wslay_event_context_free(reader->context);
        g_free(reader);
    }
}

static bool borrow_reader(websocket_t *websocket)
{
    websocket_reader_t *spare = g_steal_pointer(&link_owner(websocket->link)->spare_reader);
    websocket->reader = spare != NULL ? spare : reader_new();
    return websocket->reader != NULL;
}

/* It must be between messages, where it holds nothing of its user's. */
static void return_reader(websocket_t *websocket)
{
    link_set_t *links = link_owner(websocket->link);
    websocket_reader_free(links->spare_reader);
    links->spare_reader = g_steal_pointer(&websocket->reader);
}

static void receive(void *self, const char *bytes, size_t size)
{
    websocket_t *websocket = self;
    if (websocket->reader == NULL && !borrow_reader(websocket)) {
        link_drop(websocket->link);
        return;
    }
    websocket_reader_t *reader = websocket->reader;
    reader->user = websocket;
    reader->input = bytes;
    reader->input_size = size;
    bool is_sound = wslay_event_recv(reader->context) == 0;
    bool has_answered = wslay_event_send(reader->context) == 0;

    if (!is_sound || !has_answered || !wslay_event_want_read(reader->context)) {
        link_finish(websocket->link);
    } else if (reader->bytes_past_frame == 0 && !reader->awaits_fragment) {
        return_reader(websocket);
    }
}

static void end_input(void *self)
{
    websocket_t *websocket = self;
    link_finish(websocket->link);
}

static void send_message(void *self, encoder_t *encoder)
{
    websocket_t *websocket = self;
    const GString *frame =
        websocket->is_protobuf ? encoder_protobuf_frame(encoder) : encoder_json_frame(encoder);
    link_write(websocket->link, frame->str, frame->len);
}

static void write_control_frame(websocket_t *websocket, enum wslay_opcode opcode,
                                const void *payload, size_t size)
{
    g_autoptr(GString) frame = g_string_new(NULL);
    frame_append(frame, opcode, payload, size);
    link_write(websocket->link, frame->str, frame->len);
}

static void probe(void *self)
{
    write_control_frame(self, WSLAY_PING, "", 0);
}

static void sign_off(void *self)
{
    uint16_t code = g_htons(WSLAY_CODE_NORMAL_CLOSURE);
    write_control_frame(self, WSLAY_CONNECTION_CLOSE, &code, sizeof(code));
}

static void free_websocket(void *self)
{
    websocket_t *websocket = self;
    websocket_reader_free(websocket->reader);
    g_free(websocket);
}

static const protocol_t protocol = {
    .receive = receive,
    .end_input = end_input,
    .free = free_websocket,
    .send = send_message,
    .probe = probe,
    .sign_off = sign_off,
};

char *websocket_accept_key(const char *key)
{
    g_autofree char *text = g_strconcat(key, KEY_SUFFIX, NULL);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(checksum, (const guchar *)text, -1);
    uint8_t digest[SHA1_BYTES];
    gsize size = sizeof(digest);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

void websocket_serve(link_t *link, bool is_protobuf, const char *bytes, size_t size)
{
    websocket_t *websocket = g_new0(websocket_t, 1);
    websocket->link = link;
    websocket->is_protobuf = is_protobuf;
    link_set_protocol(link, &protocol, websocket);
    link_open_session(link);
    link_expect_answers(link);
    if (size > 0) {
        receive(websocket, bytes, size);
    }
}
