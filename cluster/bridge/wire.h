/* Frames on the bridge's TCP sockets. Nothing here blocks. */
#pragma once

#include "messages/arena.h"
#include "messages/bridge.pb-c.h"
#include "messages/chute.h"

enum {
    /* A larger batch is cut up. So it cannot be taken for silence, and no connection, with the
     * key or without, can make a process set aside memory for a huge frame. */
    WIRE_PIECE_BYTES = 64 * 1024,
    WIRE_FRAME_BYTES_MAX = 4 * WIRE_PIECE_BYTES, /* A larger one closes the connection. */
    WIRE_MESSAGES_QUEUED_MAX = 256,              /* Inside ZeroMQ, for one connection. */
    WIRE_FRAMES_MAX = 3,
};

typedef struct {
    zmq_msg_t frames[WIRE_FRAMES_MAX];
    size_t count; /* It may be more than were kept. */
} wire_message_t;

/* A socket with the limits above. NULL, with errno set, on failure. */
void *wire_socket(int type, bool is_ipv6);

/* False if nothing has arrived. Otherwise the caller must clear the message. */
bool wire_receive(void *socket, wire_message_t *message);
void wire_message_clear(wire_message_t *message);

/* NULL if the frame is not one. */
Warren__BridgeHeader *wire_read_header(arena_t *arena, zmq_msg_t *frame);

/* False if the socket has no room. */
bool wire_send_frame(void *socket, const void *bytes, size_t size, bool has_more);
bool wire_send(void *socket, const Warren__BridgeHeader *header, const void *piece, size_t size);
