#include "tests/fuzz/port.h"

#include "cluster/bridge/internal.h"
#include "tests/support/suite.h"

const node_identity_t PORT_IDENTITY = {.cluster = "isle", .node = "shard:0", .epoch = 1};

static const char *const mailboxes[] = {"desk:0", "store:0", "worker:0.0", "worker:0.1"};

struct port {
    stage_t *stage;
    bridge_t bridge;
};

port_t *port_new(stage_t *stage)
{
    port_t *port = g_new0(port_t, 1);
    port->stage = stage;
    bridge_t *bridge = &port->bridge;
    bridge->directory = directory_new();
    for (size_t i = 0; i < G_N_ELEMENTS(mailboxes); i++) {
        directory_add_local_mailbox(bridge->directory, mailboxes[i]);
    }
    bridge->desk = "desk:0";
    bridge->self = PORT_IDENTITY;
    bridge->port = wire_socket(ZMQ_ROUTER, false);
    cr_assert_not_null(bridge->port);
    bridge->peers = g_hash_table_new(g_str_hash, g_str_equal);
    bridge->callers = callers_new();
    bridge->clients = clients_new();
    bridge->complaints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bridge->scratch = arena_new();
    return port;
}

void port_free(port_t *port)
{
    bridge_t *bridge = &port->bridge;
    zmq_close(bridge->port);
    g_hash_table_unref(bridge->peers);
    g_hash_table_unref(bridge->callers);
    g_hash_table_unref(bridge->clients);
    g_hash_table_unref(bridge->complaints);
    arena_free(bridge->scratch);
    directory_free(bridge->directory);
    g_free(port);
}

/* Returns how many batches there were. */
static size_t pass_on(port_t *port)
{
    size_t count = 0;
    zmq_msg_t batch;
    zmq_msg_init(&batch);
    for (size_t i = 0; i < G_N_ELEMENTS(mailboxes); i++) {
        chute_t *chute = chute_named(mailboxes[i]);
        /* Asking makes ZeroMQ notice at once what has been put. */
        int events = 0;
        zmq_getsockopt(chute_socket(chute), ZMQ_EVENTS, &events, &(size_t){sizeof(events)});
        for (; chute_take(chute, &batch); count++) {
            stage_inject(port->stage, mailboxes[i], zmq_msg_data(&batch), zmq_msg_size(&batch));
        }
    }
    zmq_msg_close(&batch);
    return count;
}

static wire_message_t message_of(const cue_t *second, const cue_t *third)
{
    static const uint8_t identity[] = {0};
    wire_message_t message = {.count = WIRE_FRAMES_MAX};
    zmq_msg_init_data(&message.frames[0], (void *)identity, sizeof(identity), NULL, NULL);
    zmq_msg_init_data(&message.frames[1], (void *)second->payload, second->size, NULL, NULL);
    zmq_msg_init_data(&message.frames[2], (void *)third->payload, third->size, NULL, NULL);
    return message;
}

void port_take_request(port_t *port, const cue_t *request)
{
    wire_message_t message = message_of(request, request);
    clients_take_request(&port->bridge, &message.frames[0], &message.frames[2]);
    wire_message_clear(&message);
    cr_assert(pass_on(port) <= 1);
}

void port_take_piece(port_t *port, const cue_t *header, const cue_t *piece)
{
    wire_message_t message = message_of(header, piece);
    const Warren__BridgeHeader *said = wire_read_header(port->bridge.scratch, &message.frames[1]);
    callers_take(&port->bridge, &message);
    wire_message_clear(&message);
    if (pass_on(port) > 0) {
        cr_assert(said->version == BUS_PROTOCOL_VERSION && said->to_epoch == PORT_IDENTITY.epoch);
        cr_assert(strcmp(said->to_node, PORT_IDENTITY.node) == 0);
        cr_assert(said->cluster == NULL || strcmp(said->cluster, PORT_IDENTITY.cluster) == 0);
        cr_assert_eq(said->offset + piece->size, said->batch_size);
    }
}
