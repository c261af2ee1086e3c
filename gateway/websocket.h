/* The WebSocket protocol: one Request or ServerMessage in each message. */
#pragma once

#include "gateway/link.h"

#define SUBPROTOCOL_JSON "warren.v1.json"
#define SUBPROTOCOL_PROTOBUF "warren.v1.protobuf"

enum {
    WEBSOCKET_MESSAGE_BYTES_MAX = 16 * 1024, /* From a client. */
};

/* The Sec-WebSocket-Accept that answers a Sec-WebSocket-Key. The caller owns it. */
char *websocket_accept_key(const char *key);

/* Takes over a link whose handshake is done. `bytes` came right behind the handshake. */
void websocket_serve(link_t *link, bool is_protobuf, const char *bytes, size_t size);

/* For the one that a link_set_t is left with. */
void websocket_reader_free(websocket_reader_t *reader);
