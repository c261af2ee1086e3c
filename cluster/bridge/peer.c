/* The connection to one remote node, and whether that node is up.
 *
 * Each of two nodes dials the other, and sends only on the connection that it dialled. A node is
 * up while both work: it answers pings on ours, and it is heard on its own. Going down closes the
 * connection and drops what was queued. */
#include "cluster/bridge/internal.h"
#include "cluster/bridge/lookup.h"
#include "messages/errors.h"
#include "messages/record.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/epoll.h>

enum {
    SILENT_TICKS_MAX = 3000 / BRIDGE_TICK_MS,
    TICKS_BETWEEN_DIALS = 2,
    KEY_EVENTS = ZMQ_EVENT_HANDSHAKE_FAILED_AUTH | ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL,
    WATCHED_EVENTS = ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_CONNECT_RETRIED | KEY_EVENTS,
};

struct peer {
    bridge_t *bridge;
    Warren__Node *node;
    bool is_up;
    bool is_presumed; /* It is up only because it is new. */

    lookup_t *lookup;
    void *socket;
    void *monitor;
    /* Its sockets had nothing to read when last asked, and have not been used since. Asking costs
     * system calls, so it is left to the bridge's `stirrings`. */
    bool is_at_rest;
    guint first_source;
    uint64_t connection;
    int ticks_to_dial;
    bool is_ping_due;
    bool has_said_goodbye;

    /* The flags are since it was last hung up on. */
    bool has_answered;
    bool was_heard;
    int unanswered_ticks;
    int unheard_ticks;

    GQueue queue; /* Of zmq_msg_t, as in the exit chute. */
    size_t queued_bytes;
    size_t offset; /* How much of the first batch has gone. */
};

static void drop_first(peer_t *peer)
{
    zmq_msg_t *frame = g_queue_pop_head(&peer->queue);
    peer->queued_bytes -= zmq_msg_size(frame);
    peer->offset = 0;
    zmq_msg_close(frame);
    g_free(frame);
}

/* `operation` is epoll_ctl's. */
static bool watch(peer_t *peer, void *socket, int operation)
{
    struct epoll_event wanted = {.events = EPOLLIN, .data.ptr = peer};
    return epoll_ctl(peer->bridge->stirrings, operation, bus_descriptor(socket), &wanted) == 0;
}

static void hang_up(peer_t *peer)
{
    if (peer->socket != NULL) {
        watch(peer, peer->socket, EPOLL_CTL_DEL);
        zmq_socket_monitor(peer->socket, NULL, 0);
    }
    if (peer->monitor != NULL) {
        watch(peer, peer->monitor, EPOLL_CTL_DEL);
    }
    peer->is_at_rest = false;
    g_clear_pointer(&peer->socket, zmq_close);
    g_clear_pointer(&peer->monitor, zmq_close);
    peer->bridge->dropped_batches += peer->queue.length;
    while (peer->queue.length > 0) {
        drop_first(peer);
    }
    peer->ticks_to_dial = TICKS_BETWEEN_DIALS;
    peer->has_answered = false;
    peer->was_heard = false;
    peer->unanswered_ticks = 0;
}

void peer_tell_directory(const peer_t *peer)
{
    directory_set_reachable(peer->bridge->directory, peer->node->name, peer->node->epoch,
                            peer->is_up);
}

static void go_down(peer_t *peer, const char *reason)
{
    hang_up(peer);
    if (!peer->is_up) {
        return;
    }
    peer->is_up = false;
    peer_tell_directory(peer);
    if (!peer->bridge->is_leaving) {
        g_message("%s at %s is down: %s", peer->node->name, peer->node->bus, reason);
    }
}

static void go_up_if_sound(peer_t *peer)
{
    if ((!peer->is_up || peer->is_presumed) && peer->has_answered && peer->was_heard) {
        peer->is_presumed = false;
        peer->is_up = true;
        peer_tell_directory(peer);
        g_message("%s at %s is up", peer->node->name, peer->node->bus);
    }
}

static void start_dialling(peer_t *peer)
{
    peer->lookup = lookup_start(peer->node->bus);
    if (peer->lookup == NULL) {
        go_down(peer, g_strerror(errno));
    }
}

static bool connect_to(peer_t *peer, const endpoint_t *endpoint, GError **error)
{
    peer->connection = ++peer->bridge->dials;
    peer->is_ping_due = true;
    peer->socket = wire_socket(ZMQ_DEALER, endpoint->address.ss_family == AF_INET6);
    peer->monitor = peer->socket != NULL ? bus_socket(ZMQ_PAIR) : NULL;
    if (peer->monitor == NULL || !watch(peer, peer->socket, EPOLL_CTL_ADD) ||
        !watch(peer, peer->monitor, EPOLL_CTL_ADD)) {
        return FAIL(error, "%s", zmq_strerror(errno));
    }
    key_secure_client(&peer->bridge->key, peer->socket);
    g_autofree char *numeric = endpoint_format(endpoint);
    g_autofree char *target = g_strconcat("tcp://", numeric, NULL);
    g_autofree char *events = g_strdup_printf("inproc://dial-%" PRIu64, peer->connection);
    if (zmq_socket_monitor(peer->socket, events, WATCHED_EVENTS) != 0 ||
        zmq_connect(peer->monitor, events) != 0 || zmq_connect(peer->socket, target) != 0) {
        return FAIL(error, "%s", zmq_strerror(errno));
    }
    return true;
}

static void finish_dialling(peer_t *peer)
{
    endpoint_t endpoint;
    g_autoptr(GError) error = NULL;
    if (!lookup_result(peer->lookup, &endpoint, &error) || !connect_to(peer, &endpoint, &error)) {
        go_down(peer, error->message);
    }
    g_clear_pointer(&peer->lookup, lookup_abandon);
}

peer_t *peer_new(bridge_t *bridge, const Warren__Node *node)
{
    peer_t *peer = g_new0(peer_t, 1);
    peer->bridge = bridge;
    peer->node = record_copy(&node->base);
    peer->is_up = true; /* As the directory assumes of a new node. */
    peer->is_presumed = true;
    start_dialling(peer);
    return peer;
}

void peer_free(void *data)
{
    peer_t *peer = data;
    hang_up(peer);
    g_clear_pointer(&peer->lookup, lookup_abandon);
    record_free(peer->node);
    g_free(peer);
}

bool peer_is_for(const peer_t *peer, const Warren__Node *node)
{
    return node->epoch == peer->node->epoch && g_str_equal(node->bus, peer->node->bus);
}

uint64_t peer_epoch(const peer_t *peer)
{
    return peer->node->epoch;
}

bool peer_is_up(const peer_t *peer)
{
    return peer->is_up;
}

void peer_enqueue(peer_t *peer, zmq_msg_t *frame)
{
    if (!peer->is_up) {
        peer->bridge->dropped_batches++;
    } else if (peer->queue.length >= CHUTE_BATCHES_MAX || peer->queued_bytes >= CHUTE_BYTES_MAX) {
        peer->bridge->dropped_batches++;
        bridge_complain(peer->bridge, "dropping messages for %s, whose queue is full",
                        peer->node->name);
    } else {
        peer->queued_bytes += zmq_msg_size(frame);
        zmq_msg_t *kept = g_new(zmq_msg_t, 1);
        zmq_msg_init(kept);
        zmq_msg_move(kept, frame);
        g_queue_push_tail(&peer->queue, kept);
    }
}

static Warren__BridgeHeader header_for(const peer_t *peer, Warren__BridgeHeader__Kind kind)
{
    Warren__BridgeHeader header =
        admission_header(&peer->bridge->self, kind, peer->node->name, peer->node->epoch);
    header.has_connection = true;
    header.connection = peer->connection;
    return header;
}

static bool send_signal(peer_t *peer, Warren__BridgeHeader__Kind kind)
{
    Warren__BridgeHeader header = header_for(peer, kind);
    return wire_send(peer->socket, &header, "", 0);
}

static bool send_piece(peer_t *peer)
{
    zmq_msg_t *frame = g_queue_peek_head(&peer->queue);
    Warren__BridgeHeader header = header_for(peer, WARREN__BRIDGE_HEADER__KIND__PIECE);
    header.mailbox = zmq_msg_data(frame);
    size_t start = strlen(header.mailbox) + 1;
    header.has_batch_size = true;
    header.batch_size = (uint32_t)(zmq_msg_size(frame) - start);
    header.has_offset = true;
    header.offset = (uint32_t)peer->offset;
    size_t size = MIN(header.batch_size - peer->offset, WIRE_PIECE_BYTES);
    if (!wire_send(peer->socket, &header, header.mailbox + start + peer->offset, size)) {
        return false;
    }
    peer->bridge->sent_bytes += size;
    peer->offset += size;
    if (peer->offset == header.batch_size) {
        drop_first(peer);
    }
    return true;
}

/* Mail waits until an answer has shown who is at the other end. */
static bool has_more_to_send(const peer_t *peer)
{
    bool has_mail = peer->queue.length > 0 || peer->bridge->is_leaving;
    return peer->socket != NULL && !peer->has_said_goodbye &&
           (peer->is_ping_due || (peer->has_answered && has_mail));
}

static bool send_next(peer_t *peer)
{
    if (peer->is_ping_due) {
        peer->is_ping_due = !send_signal(peer, WARREN__BRIDGE_HEADER__KIND__PING);
        return !peer->is_ping_due;
    }
    if (peer->queue.length > 0) {
        return send_piece(peer);
    }
    peer->has_said_goodbye = send_signal(peer, WARREN__BRIDGE_HEADER__KIND__GOODBYE);
    return false;
}

static void take_answer(peer_t *peer, const Warren__BridgeHeader *header)
{
    const node_identity_t *self = &peer->bridge->self;
    admission_t verdict = admission_judge(self, header, 0);
    if (verdict != ADMISSION_GRANTED) {
        g_autofree char *reason = admission_explain(verdict, self, header);
        go_down(peer, reason);
    } else if (!g_str_equal(header->node, peer->node->name) || header->epoch != peer->node->epoch) {
        go_down(peer, "another process has its address");
    } else if (header->kind == WARREN__BRIDGE_HEADER__KIND__GOODBYE) {
        go_down(peer, "it has stopped");
    } else {
        peer->has_answered = true;
        peer->unanswered_ticks = 0;
        go_up_if_sound(peer);
    }
}

static void read_answers(peer_t *peer)
{
    wire_message_t message;
    for (int i = 0; i < BRIDGE_MESSAGES_PER_TURN_MAX && peer->socket != NULL &&
                    wire_receive(peer->socket, &message);
         i++) {
        const Warren__BridgeHeader *header =
            wire_read_header(peer->bridge->scratch, &message.frames[0]);
        if (header != NULL) {
            take_answer(peer, header);
        }
        wire_message_clear(&message);
        arena_reset(peer->bridge->scratch);
    }
}

/* Every event that is watched ends the connection. */
static void read_event(peer_t *peer)
{
    wire_message_t message;
    if (!wire_receive(peer->monitor, &message)) {
        return;
    }
    uint16_t event = 0;
    memcpy(&event, zmq_msg_data(&message.frames[0]), sizeof(event));
    wire_message_clear(&message);
    if (event == ZMQ_EVENT_CONNECT_RETRIED) {
        go_down(peer, "no connection can be made");
    } else if (event & KEY_EVENTS) {
        go_down(peer, "it has another key");
    } else {
        go_down(peer, peer->has_answered ? "the connection has closed"
                                         : "it hung up unheard, as it would with another key");
    }
}

void peer_add_sources(peer_t *peer)
{
    GArray *sources = peer->bridge->sources;
    peer->first_source = sources->len;
    peer->is_at_rest = peer->is_at_rest && !has_more_to_send(peer);
    if (peer->lookup != NULL) {
        zmq_pollitem_t done = {.fd = lookup_descriptor(peer->lookup), .events = ZMQ_POLLIN};
        g_array_append_val(sources, done);
    } else if (peer->socket != NULL && !peer->is_at_rest) {
        short events = has_more_to_send(peer) ? ZMQ_POLLIN | ZMQ_POLLOUT : ZMQ_POLLIN;
        zmq_pollitem_t both[] = {{.socket = peer->socket, .events = events},
                                 {.socket = peer->monitor, .events = ZMQ_POLLIN}};
        g_array_append_vals(sources, both, G_N_ELEMENTS(both));
    }
}

static bool is_readable(const peer_t *peer, guint source)
{
    GArray *sources = peer->bridge->sources;
    return g_array_index(sources, zmq_pollitem_t, peer->first_source + source).revents & ZMQ_POLLIN;
}

void peer_read(peer_t *peer)
{
    if (peer->lookup != NULL && lookup_is_done(peer->lookup)) {
        finish_dialling(peer);
    } else if (peer->socket == NULL || peer->is_at_rest) {
        return;
    } else if (is_readable(peer, 0)) {
        read_answers(peer);
    } else if (is_readable(peer, 1)) {
        read_event(peer);
    } else {
        peer->is_at_rest = true;
    }
}

void peer_stir(peer_t *peer)
{
    peer->is_at_rest = false;
}

void peer_write(peer_t *peer)
{
    for (int i = 0; i < BRIDGE_MESSAGES_PER_TURN_MAX && has_more_to_send(peer); i++) {
        peer_stir(peer); /* Sending can swallow the signal that there is something to read. */
        if (!send_next(peer)) {
            break;
        }
    }
}

void peer_tick(peer_t *peer)
{
    if (peer->socket == NULL && peer->lookup == NULL) {
        if (--peer->ticks_to_dial <= 0) {
            start_dialling(peer);
        }
    } else if (++peer->unanswered_ticks > SILENT_TICKS_MAX) {
        /* A fresh connection finds a healed network sooner than TCP's backing off would. */
        go_down(peer, "it has not answered for 3 s");
    } else if (peer->is_up && ++peer->unheard_ticks > SILENT_TICKS_MAX) {
        go_down(peer, "it answers, but has not connected to this process for 3 s");
    } else {
        peer->is_ping_due = true;
    }
}

void peer_note_heard(peer_t *peer, Warren__BridgeHeader__Kind kind)
{
    if (kind != WARREN__BRIDGE_HEADER__KIND__GOODBYE) {
        peer->was_heard = true;
        peer->unheard_ticks = 0;
        go_up_if_sound(peer);
    } else if (!peer->bridge->is_leaving) { /* Else its own goodbye is still worth sending. */
        go_down(peer, "it has stopped");
    }
}
