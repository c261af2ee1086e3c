/* What other nodes send to the port: it is judged, answered, pieced together and delivered. A
 * caller need not be listed, since it may have heard of this process before the reverse. */
#include "cluster/bridge/internal.h"

enum {
    IDLE_TICKS_MAX = 60000 / BRIDGE_TICK_MS,
};

enum {
    FRAME_IDENTITY,
    FRAME_HEADER,
    FRAME_PIECE,
};

typedef struct {
    uint64_t epoch;
    uint64_t connection;
    GByteArray *unfinished; /* NULL between batches. */
    int idle_ticks;
} caller_t;

static void caller_free(void *data)
{
    caller_t *caller = data;
    g_clear_pointer(&caller->unfinished, g_byte_array_unref);
    g_free(caller);
}

GHashTable *callers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, caller_free);
}

/* NULL for what is left of a connection that the sender has replaced, which is out of order. */
static caller_t *caller_of(bridge_t *bridge, const Warren__BridgeHeader *header)
{
    caller_t *caller = g_hash_table_lookup(bridge->callers, header->node);
    if (caller == NULL || caller->epoch != header->epoch) {
        caller = g_new0(caller_t, 1);
        caller->epoch = header->epoch;
        g_hash_table_insert(bridge->callers, g_strdup(header->node), caller);
    }
    if (header->connection < caller->connection) {
        return NULL;
    }
    caller->connection = header->connection;
    caller->idle_ticks = 0;
    return caller;
}

static void deliver(bridge_t *bridge, const char *mailbox, const void *batch, size_t size)
{
    bool is_here = directory_is_local(bridge->directory, mailbox);
    chute_t *chute = is_here ? chute_named(mailbox) : NULL;
    if (chute == NULL) {
        bridge->dropped_batches++;
    } else if (!chute_put(chute, batch, size)) {
        bridge_complain(bridge, "dropping messages for %s, whose queue is full", mailbox);
    }
}

static void take_piece(bridge_t *bridge, caller_t *caller, const Warren__BridgeHeader *header,
                       zmq_msg_t *piece)
{
    size_t size = zmq_msg_size(piece);
    bridge->received_bytes += size;
    if (header->offset == 0) {
        g_clear_pointer(&caller->unfinished, g_byte_array_unref);
    }
    size_t have = caller->unfinished != NULL ? caller->unfinished->len : 0;
    if (header->mailbox == NULL || header->batch_size > BUS_BATCH_BYTES_MAX ||
        header->offset != have || have + size > header->batch_size) {
        bridge->refused_frames++;
        return;
    }
    if (size == header->batch_size) {
        deliver(bridge, header->mailbox, zmq_msg_data(piece), size);
        return;
    }
    if (caller->unfinished == NULL) {
        caller->unfinished = g_byte_array_sized_new(header->batch_size);
    }
    g_byte_array_append(caller->unfinished, zmq_msg_data(piece), (guint)size);
    if (caller->unfinished->len == header->batch_size) {
        deliver(bridge, header->mailbox, caller->unfinished->data, header->batch_size);
        g_clear_pointer(&caller->unfinished, g_byte_array_unref);
    }
}

/* A caller that is refused is answered too. It judges the answer, and so learns the reason. */
static void answer(bridge_t *bridge, wire_message_t *message, const Warren__BridgeHeader *header,
                   uint64_t listed_epoch)
{
    bool is_goodbye = header->kind == WARREN__BRIDGE_HEADER__KIND__GOODBYE;
    if (header->kind == WARREN__BRIDGE_HEADER__KIND__PIECE &&
        zmq_msg_size(&message->frames[FRAME_PIECE]) < WIRE_PIECE_BYTES) {
        return;
    }
    Warren__BridgeHeader reply = admission_header(
        &bridge->self, is_goodbye ? header->kind : WARREN__BRIDGE_HEADER__KIND__PONG, header->node,
        MAX(header->epoch, listed_epoch));
    zmq_msg_t *identity = &message->frames[FRAME_IDENTITY];
    if (wire_send_frame(bridge->port, zmq_msg_data(identity), zmq_msg_size(identity), true)) {
        wire_send(bridge->port, &reply, "", 0);
    }
}

static void refuse(bridge_t *bridge, admission_t verdict, const Warren__BridgeHeader *header)
{
    bridge->refused_frames++;
    g_autofree char *name = g_strescape(header->node, NULL);
    g_autofree char *reason = admission_explain(verdict, &bridge->self, header);
    bridge_complain(bridge, "refusing messages from %.64s: %s", name, reason);
}

void callers_take(bridge_t *bridge, wire_message_t *message)
{
    const Warren__BridgeHeader *header =
        wire_read_header(bridge->scratch, &message->frames[FRAME_HEADER]);
    if (header == NULL || header->node == NULL || message->count != WIRE_FRAMES_MAX) {
        bridge->refused_frames++;
        bridge_complain(bridge, "refusing a message that is neither a node's nor an admin request");
        return;
    }
    peer_t *peer = g_hash_table_lookup(bridge->peers, header->node);
    uint64_t listed_epoch = peer != NULL ? peer_epoch(peer) : 0;
    admission_t verdict = admission_judge(&bridge->self, header, listed_epoch);
    if (bridge->self.node != NULL) {
        answer(bridge, message, header, listed_epoch);
    }
    if (verdict != ADMISSION_GRANTED) {
        refuse(bridge, verdict, header);
        return;
    }
    caller_t *caller = caller_of(bridge, header);
    if (caller == NULL) {
        bridge->refused_frames++;
        return;
    }
    if (peer != NULL && header->epoch == listed_epoch) {
        peer_note_heard(peer, header->kind);
    }
    if (header->kind == WARREN__BRIDGE_HEADER__KIND__PIECE) {
        take_piece(bridge, caller, header, &message->frames[FRAME_PIECE]);
    }
}

static gboolean has_gone(G_GNUC_UNUSED void *node, void *data, G_GNUC_UNUSED void *unused)
{
    caller_t *caller = data;
    return ++caller->idle_ticks > IDLE_TICKS_MAX;
}

void callers_tick(bridge_t *bridge)
{
    g_hash_table_foreach_remove(bridge->callers, has_gone, NULL);
}
