/* What the bridge's files share. All of it belongs to the bridge's thread unless it says not. */
#pragma once

#include "cluster/bridge.h"
#include "cluster/bridge/admission.h"
#include "cluster/bridge/wire.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    /* Time is counted in ticks that this thread has lived through. A pause of its own is then
     * one tick, and is not held against its peers. */
    BRIDGE_TICK_MS = 250,
    BRIDGE_MESSAGES_PER_TURN_MAX = 256, /* From one socket. */
};

typedef struct peer peer_t;

struct bridge {
    cluster_key_t key;
    directory_t *directory;
    char *desk;
    char *bound;
    pthread_t thread;

    node_identity_t self; /* Its strings are interned. */
    chute_t *exit;
    void *port;
    GHashTable *peers;   /* By node. */
    GHashTable *callers; /* By node. */
    GHashTable *clients; /* By address. */
    GHashTable *complaints;
    int64_t forget_complaints_at_ms;
    arena_t *scratch;          /* Lasts for one message. */
    GArray *sources;           /* Of zmq_pollitem_t, for one turn. */
    int stirrings;             /* An epoll set of the peers' sockets. */
    uint64_t followed_version; /* Of the directory. */
    uint64_t dials;
    bool is_leaving;

    /* For any thread. */
    int doorbell; /* Rung by the directory too. */
    atomic_bool is_asked_to_stop;
    pthread_mutex_t lock; /* Guards `introduced`. */
    node_identity_t introduced;
    atomic_uint_fast64_t sent_bytes;
    atomic_uint_fast64_t received_bytes;
    atomic_uint_fast64_t dropped_batches;
    atomic_uint_fast64_t refused_frames;
};

/* Logs a warning, unless it has been logged lately. */
void bridge_complain(bridge_t *bridge, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* --- peer.c: the connection to one remote node, and whether that node is up. --- */

peer_t *peer_new(bridge_t *bridge, const Warren__Node *node);
void peer_free(void *data);
bool peer_is_for(const peer_t *peer, const Warren__Node *node);
uint64_t peer_epoch(const peer_t *peer);
bool peer_is_up(const peer_t *peer);
void peer_tell_directory(const peer_t *peer);

/* Takes the contents of a frame from the exit chute. */
void peer_enqueue(peer_t *peer, zmq_msg_t *frame);

/* One turn: it adds to the bridge's sources, reads those that turn out ready, and writes. */
void peer_add_sources(peer_t *peer);
void peer_read(peer_t *peer);
void peer_write(peer_t *peer);
void peer_tick(peer_t *peer);

/* Its sockets may have something, and are to be asked in the next turn. */
void peer_stir(peer_t *peer);

/* The node has sent something that was admitted at the port. */
void peer_note_heard(peer_t *peer, Warren__BridgeHeader__Kind kind);

/* --- callers.c: what other nodes send to the port. --- */

GHashTable *callers_new(void);
void callers_take(bridge_t *bridge, wire_message_t *message);
void callers_tick(bridge_t *bridge);

/* --- clients.c: admin clients at the port. --- */

GHashTable *clients_new(void);
void clients_take_request(bridge_t *bridge, zmq_msg_t *identity, zmq_msg_t *body);
void clients_send_replies(bridge_t *bridge, const char *client, const uint8_t *batch, size_t size);
void clients_tick(bridge_t *bridge);
