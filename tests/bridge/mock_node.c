#include "tests/bridge/mock_node.h"

enum {
    SERVE_MS = 5,
    PING_EVERY_MS = 50,
    ADDRESS_BYTES = 64,
};

mock_node_t *mock_node_new(const cluster_key_t *key, const bridge_t *bridge, node_identity_t self,
                           node_identity_t other)
{
    mock_node_t *mock = g_new(mock_node_t, 1);
    *mock = (mock_node_t){.self = self,
                          .other = other,
                          .version = BUS_PROTOCOL_VERSION,
                          .answers = true,
                          .pings = true,
                          .port = wire_socket(ZMQ_ROUTER, false),
                          .dialled = bus_socket(ZMQ_DEALER),
                          .received = g_byte_array_new()};
    key_secure_server(key, mock->port);
    cr_assert_eq(zmq_bind(mock->port, "tcp://127.0.0.1:*"), 0);
    char bound[ADDRESS_BYTES] = "";
    zmq_getsockopt(mock->port, ZMQ_LAST_ENDPOINT, bound, &(size_t){sizeof(bound)});
    mock->address = g_strconcat("localhost", strrchr(bound, ':'), NULL);

    key_secure_client(key, mock->dialled);
    bus_set_option(mock->dialled, ZMQ_SNDHWM, 0);
    g_autofree char *target = g_strconcat("tcp://", bridge_address(bridge), NULL);
    cr_assert_eq(zmq_connect(mock->dialled, target), 0);
    return mock;
}

void mock_node_free(mock_node_t *mock)
{
    zmq_close(mock->port);
    zmq_close(mock->dialled);
    g_byte_array_unref(mock->received);
    g_free(mock->address);
    g_free(mock);
}

void mock_node_list(const mock_node_t *mock, directory_t *directory)
{
    Warren__Node node = WARREN__NODE__INIT;
    node.name = (char *)mock->self.node;
    node.has_epoch = true;
    node.epoch = mock->self.epoch;
    node.bus = mock->address;
    directory_list_node(directory, &node);
}

static Warren__BridgeHeader header_of(const mock_node_t *mock, Warren__BridgeHeader__Kind kind)
{
    Warren__BridgeHeader header =
        admission_header(&mock->self, kind, mock->other.node, mock->other.epoch);
    header.version = mock->version;
    header.has_connection = true;
    header.connection = mock->connection;
    return header;
}

void mock_node_signal(mock_node_t *mock, Warren__BridgeHeader__Kind kind)
{
    Warren__BridgeHeader header = header_of(mock, kind);
    wire_send(mock->dialled, &header, "", 0);
}

void mock_node_send(mock_node_t *mock, const char *mailbox, const void *batch, size_t size)
{
    Warren__BridgeHeader header = header_of(mock, WARREN__BRIDGE_HEADER__KIND__PIECE);
    header.mailbox = (char *)mailbox;
    header.has_batch_size = true;
    header.batch_size = (uint32_t)size;
    header.has_offset = true;
    for (; header.offset < size; header.offset += WIRE_PIECE_BYTES) {
        wire_send(mock->dialled, &header, (const uint8_t *)batch + header.offset,
                  MIN(size - header.offset, WIRE_PIECE_BYTES));
    }
}

static void take(mock_node_t *mock, wire_message_t *message)
{
    g_autoptr(arena_t) arena = arena_new();
    const Warren__BridgeHeader *header = wire_read_header(arena, &message->frames[1]);
    zmq_msg_t *piece = &message->frames[2];
    g_byte_array_append(mock->received, zmq_msg_data(piece), (guint)zmq_msg_size(piece));
    bool is_goodbye = header->kind == WARREN__BRIDGE_HEADER__KIND__GOODBYE;
    mock->has_heard_goodbye |= is_goodbye;
    if (mock->answers) {
        Warren__BridgeHeader answer =
            header_of(mock, is_goodbye ? header->kind : WARREN__BRIDGE_HEADER__KIND__PONG);
        zmq_msg_t *identity = &message->frames[0];
        wire_send_frame(mock->port, zmq_msg_data(identity), zmq_msg_size(identity), true);
        wire_send(mock->port, &answer, "", 0);
    }
}

void mock_node_serve(mock_node_t *mock)
{
    if (mock->pings && clock_now_ms() >= mock->ping_at_ms) {
        mock->ping_at_ms = clock_now_ms() + PING_EVERY_MS;
        mock_node_signal(mock, WARREN__BRIDGE_HEADER__KIND__PING);
    }
    zmq_poll(&(zmq_pollitem_t){.socket = mock->port, .events = ZMQ_POLLIN}, 1, SERVE_MS);
    for (wire_message_t message; wire_receive(mock->port, &message); wire_message_clear(&message)) {
        take(mock, &message);
    }
    for (wire_message_t pong; wire_receive(mock->dialled, &pong); wire_message_clear(&pong)) {
        mock->pongs++;
    }
}
