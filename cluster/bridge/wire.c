#include "cluster/bridge/wire.h"

#include "messages/codec.h"

#include <errno.h>

enum {
    /* The kernel would otherwise resend for minutes, even after a close, and deliver stale mail. */
    RETRANSMIT_MS_MAX = 10000,
    KEEPALIVE_AFTER_S = 30, /* Clears away connections whose other end has vanished. */
};

void *wire_socket(int type, bool is_ipv6)
{
    void *socket = bus_socket(type);
    if (socket == NULL) {
        return NULL;
    }
    int64_t frame_bytes_max = WIRE_FRAME_BYTES_MAX;
    zmq_setsockopt(socket, ZMQ_MAXMSGSIZE, &frame_bytes_max, sizeof(frame_bytes_max));
    bus_set_option(socket, ZMQ_SNDHWM, WIRE_MESSAGES_QUEUED_MAX);
    bus_set_option(socket, ZMQ_RCVHWM, WIRE_MESSAGES_QUEUED_MAX);
    bus_set_option(socket, ZMQ_TCP_MAXRT, RETRANSMIT_MS_MAX);
    bus_set_option(socket, ZMQ_TCP_KEEPALIVE, 1);
    bus_set_option(socket, ZMQ_TCP_KEEPALIVE_IDLE, KEEPALIVE_AFTER_S);
    bus_set_option(socket, ZMQ_IPV6, is_ipv6);
    return socket;
}

bool wire_receive(void *socket, wire_message_t *message)
{
    message->count = 0;
    for (size_t i = 0; i < WIRE_FRAMES_MAX; i++) {
        zmq_msg_init(&message->frames[i]);
    }
    for (bool has_more = true; has_more;) {
        zmq_msg_t *frame = &message->frames[MIN(message->count, WIRE_FRAMES_MAX - 1)];
        if (zmq_msg_recv(frame, socket, ZMQ_DONTWAIT) >= 0) {
            message->count++;
            has_more = zmq_msg_more(frame);
        } else if (errno != EINTR) {
            wire_message_clear(message);
            return false;
        }
    }
    return true;
}

void wire_message_clear(wire_message_t *message)
{
    for (size_t i = 0; i < WIRE_FRAMES_MAX; i++) {
        zmq_msg_close(&message->frames[i]);
    }
}

Warren__BridgeHeader *wire_read_header(arena_t *arena, zmq_msg_t *frame)
{
    return codec_unpack(arena, &warren__bridge_header__descriptor, zmq_msg_data(frame),
                        zmq_msg_size(frame));
}

bool wire_send_frame(void *socket, const void *bytes, size_t size, bool has_more)
{
    while (zmq_send(socket, bytes, size, ZMQ_DONTWAIT | (has_more ? ZMQ_SNDMORE : 0)) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool wire_send(void *socket, const Warren__BridgeHeader *header, const void *piece, size_t size)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &header->base);
    return wire_send_frame(socket, packed->data, packed->len, true) &&
           wire_send_frame(socket, piece, size, false);
}
