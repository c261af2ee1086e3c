#include "shard/desk/admin_port.h"

#include "messages/address.h"
#include "messages/codec.h"
#include "messages/endpoint.h"
#include "messages/errors.h"
#include "messages/station_thread.h"
#include "shard/desk/desk.h"

#include <czmq.h>
#include <sodium.h>

enum {
    REQUEST_BYTES_MAX = 64 * 1024,
    REQUESTS_PER_TURN_MAX = 256,
};

struct admin_port {
    zsock_t *socket;
    char *bound;
    desk_t *desk;
    directory_t *directory;
    station_thread_t *thread;
    arena_t *scratch;
    postbag_t *for_bus;
};

static void send_reply(admin_port_t *port, const char *client, const Warren__AdminReply *reply)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &reply->base);
    const char *hex = client + strlen(ADDRESS_CLIENT);
    uint8_t identity[UINT8_MAX];
    size_t size = 0;
    sodium_hex2bin(identity, sizeof(identity), hex, strlen(hex), NULL, &size, NULL);
    /* A ROUTER never blocks: it drops what is for a client that is gone or does not read. */
    zsock_send(port->socket, "bzb", identity, size, packed->data, (size_t)packed->len);
}

static void sort_parcel(void *self, const parcel_t *parcel, G_GNUC_UNUSED int64_t now_ms)
{
    admin_port_t *port = self;
    const Warren__Envelope *envelope = parcel->envelope;
    const char *mailbox = directory_route(port->directory, envelope->to);
    if (g_str_has_prefix(envelope->to, ADDRESS_CLIENT)) {
        send_reply(port, envelope->to, envelope->admin_reply);
    } else if (mailbox != NULL) {
        postbag_add_packed(port->for_bus, mailbox, parcel->bytes, parcel->size);
    }
}

static void sort_batch(void *context, const char *mailbox, const uint8_t *batch, size_t size)
{
    admin_port_t *port = context;
    station_t sorter = {.self = port, .mailbox = mailbox, .receive = sort_parcel};
    station_feed(&sorter, port->scratch, batch, size, 0);
}

static void receive(void *self, const parcel_t *parcel, int64_t now_ms)
{
    station_t desk = desk_station(((admin_port_t *)self)->desk);
    desk.receive(desk.self, parcel, now_ms);
}

static int64_t turn(void *self, int64_t now_ms)
{
    station_t desk = desk_station(((admin_port_t *)self)->desk);
    int64_t deadline_ms = desk.turn(desk.self, now_ms);
    postbag_flush(desk.outgoing, sort_batch, self);
    return deadline_ms;
}

static void take_request(admin_port_t *port, zmsg_t *frames, int64_t now_ms)
{
    char *hex = zframe_strhex(zmsg_first(frames));
    zframe_t *body = zmsg_last(frames);
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.from = arena_printf(port->scratch, ADDRESS_CLIENT "%s", hex);
    free(hex);
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = codec_unpack(port->scratch, &warren__admin_request__descriptor,
                                          zframe_data(body), zframe_size(body));
    if (envelope.admin_request != NULL) {
        receive(port, &(parcel_t){.envelope = &envelope}, now_ms);
    } else {
        Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
        reply.code = WARREN__CODE__BAD_REQUEST;
        reply.message = "That is not an AdminRequest.";
        send_reply(port, envelope.from, &reply);
    }
    arena_reset(port->scratch);
}

static void read_requests(void *context, int64_t now_ms)
{
    admin_port_t *port = context;
    for (int i = 0; i < REQUESTS_PER_TURN_MAX && (zsock_events(port->socket) & ZMQ_POLLIN); i++) {
        zmsg_t *frames = zmsg_recv(port->socket);
        if (frames != NULL) {
            take_request(port, frames, now_ms);
        }
        zmsg_destroy(&frames);
    }
}

static bool open_socket(admin_port_t *port, const char *bind_to, const cluster_key_t *key,
                        GError **error)
{
    endpoint_t endpoint;
    if (!endpoint_parse(bind_to, &endpoint, error)) {
        return false;
    }
    port->socket = zsock_new(ZMQ_ROUTER);
    key_secure_server(key, zsock_resolve(port->socket));
    zsock_set_maxmsgsize(port->socket, REQUEST_BYTES_MAX);
    zsock_set_ipv6(port->socket, endpoint.address.ss_family == AF_INET6);
    g_autofree char *numeric = endpoint_format(&endpoint);
    if (zsock_bind(port->socket, "tcp://%s", numeric) < 0) {
        return FAIL(error, "cannot listen on %s: %s", bind_to, zmq_strerror(errno));
    }
    g_autofree char *bound = zsock_last_endpoint(port->socket);
    port->bound = g_strdup(bound + strlen("tcp://"));
    return true;
}

static void fill_random(void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

admin_port_t *admin_port_start(const char *address, const char *bind_to, const cluster_key_t *key,
                               const world_t *world, directory_t *directory, GError **error)
{
    admin_port_t *port = g_new0(admin_port_t, 1);
    port->scratch = arena_new();
    port->for_bus = postbag_new();
    port->directory = directory;
    desk_hooks_t hooks = {.fill_random = fill_random};
    port->desk = desk_new(address, world, directory, &hooks);
    if (open_socket(port, bind_to, key, error)) {
        station_t station = {port, desk_station(port->desk).mailbox, port->for_bus, receive, turn,
                             NULL};
        side_door_t door = {zsock_resolve(port->socket), port, read_requests};
        port->thread = station_thread_start(&station, NULL, &door, error);
    }
    if (port->thread == NULL) {
        g_clear_pointer(&port, admin_port_stop);
    }
    return port;
}

const char *admin_port_address(const admin_port_t *port)
{
    return port->bound;
}

void admin_port_stop(admin_port_t *port)
{
    if (port == NULL) {
        return;
    }
    station_thread_stop(port->thread);
    desk_free(port->desk);
    zsock_destroy(&port->socket);
    arena_free(port->scratch);
    postbag_free(port->for_bus);
    g_free(port->bound);
    g_free(port);
}
