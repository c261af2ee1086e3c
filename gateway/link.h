/* One client's TCP connection: its unsent output, its deadlines and its session. A protocol gives
 * the bytes their meaning.
 *
 * Writes only gather. link_set_flush then makes one system call per link that is due, so a message
 * leaves at once on a quiet gateway and shares a packet on a busy one.
 *
 * Threads: the gateway's. */
#pragma once

#include "gateway/encoder.h"
#include "gateway/lanes.h"
#include "gateway/switchboard.h"
#include "messages/endpoint.h"
#include "messages/networks.h"

#include <uv.h>

typedef struct link link_t;
typedef struct websocket_reader websocket_reader_t;

/* Each function is given the `self` that was passed to link_set_protocol. */
typedef struct {
    void (*receive)(void *self, const char *bytes, size_t size);
    /* The client has closed its sending half. */
    void (*end_input)(void *self);
    void (*free)(void *self);
    /* Needed only for link_wait. */
    void (*end_wait)(void *self);
    /* Optional. The socket has taken all that was written. */
    void (*has_sent)(void *self);

    /* The rest are needed only once the link has a session. `send` writes the encoder's message. */
    void (*send)(void *self, encoder_t *encoder);
    /* Writes something that a live client answers. */
    void (*probe)(void *self);
    /* Writes whatever must follow the last message. */
    void (*sign_off)(void *self);
} protocol_t;

/* All the links of a gateway, and what they share. */
typedef struct {
    uv_loop_t *loop;
    const Warren__Limits *limits;
    networks_t *proxies; /* Peers that may say who their clients are. */
    bool has_missed_proxy_header;
    int64_t started_at_s; /* Unix time. */
    switchboard_t *board;
    encoder_t *encoder;
    websocket_reader_t *spare_reader; /* Or NULL. */
    arena_t *scratch;                 /* For decoding one request. */
    bool board_needs_turn;            /* Set by every call into the switchboard. */
    size_t open_count;                /* Links that are not closing. */
    GQueue all;
    lanes_t lanes;       /* The links that have something to flush. */
    lane_t sending_lane; /* Of what is being written. */
    int64_t sending_at_us;
} link_set_t;

/* Takes the socket, which must not block. Set a protocol next, or finish the link. Until it has a
 * session, it has only a short time to live. NULL if the loop cannot watch the socket. */
link_t *link_new(link_set_t *set, int descriptor, const endpoint_t *peer);

/* The link frees `self` when it is gone, but not an earlier one that this replaces. */
void link_set_protocol(link_t *link, const protocol_t *protocol, void *self);

link_set_t *link_owner(const link_t *link);

/* The client's IP address. It can be changed until the session opens. */
const char *link_peer(const link_t *link);
void link_set_peer(link_t *link, const char *host);

/* Calls the protocol's `end_wait` after the delay, unless a session has opened by then. The link's
 * time to live starts again at that call. */
void link_wait(link_t *link, int64_t delay_ms);

/* Gives the protocol input that an earlier one has read. */
void link_receive(link_t *link, const char *bytes, size_t size);

/* Opens a session, which sends Hello. */
void link_open_session(link_t *link);

/* From now on the client is probed when silent, and held to limits.link_timeout. */
void link_expect_answers(link_t *link);

/* As session_request, session_reject, session_end_input, session_player and
 * session_preferences. */
void link_request(link_t *link, const Warren__Request *request);
void link_reject(link_t *link, uint64_t id, const char *reason);
void link_end_input(link_t *link);
const char *link_player(const link_t *link);
const Warren__Preferences *link_preferences(const link_t *link);

/* Queues bytes for a flush. Does nothing once the link is closing. */
void link_write(link_t *link, const void *bytes, size_t size);

/* Ends the session, and closes the link once the client has what was written. */
void link_finish(link_t *link);

/* Ends the session and closes the link now. Its memory lasts until the loop's next iteration. */
void link_drop(link_t *link);

/* The switchboard's hooks. They ignore their context. */
void link_hook_send(void *context, void *const *links, size_t count, size_t audience,
                    const Warren__ServerMessage *message);
void link_hook_hang_up(void *context, void *link);
void link_hook_has_room(void *context, void *link);

/* Sends what lanes_serve finds due, and drops the links that are broken or too far behind. */
void link_set_flush(link_set_t *set);

/* For stopping. */
void link_set_finish_all(link_set_t *set);

/* Drops each link whose output has been received, or every link. */
void link_set_drop_delivered(link_set_t *set);
void link_set_drop_all(link_set_t *set);
