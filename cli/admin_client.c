#include "cli/admin_client.h"

#include "cluster/embedded.h"
#include "cluster/ownership.h"
#include "cluster/records.h"
#include "messages/codec.h"
#include "messages/errors.h"

#include <czmq.h>

enum {
    CONNECT_PATIENCE_MS = 3000,
    REPLY_PATIENCE_MS = 12000, /* Longer than the desk waits for anyone. */
};

struct admin_client {
    arena_t *arena;
    const char *bus;
    const char *tool;
    GPtrArray *gateways; /* Their web addresses. */
    zsock_t *socket;
    zsock_t *monitor; /* Tells what becomes of the connection. */
    int patience_ms;
    int give_up_on; /* A descriptor, or -1. */
};

/* 0 if none came in time. */
static uint16_t next_event(admin_client_t *client)
{
    uint16_t event = 0;
    zmsg_t *frames = zmsg_recv(client->monitor);
    if (frames != NULL) {
        memcpy(&event, zframe_data(zmsg_first(frames)), sizeof(event));
    }
    zmsg_destroy(&frames);
    return event;
}

static void close_connection(admin_client_t *client)
{
    if (client->socket != NULL) {
        zmq_socket_monitor(zsock_resolve(client->socket), NULL, 0);
    }
    zsock_destroy(&client->monitor);
    zsock_destroy(&client->socket);
}

static bool open_connection(admin_client_t *client, const char *address, const cluster_key_t *key,
                            GError **error)
{
    close_connection(client);
    client->bus = arena_strdup(client->arena, address);
    client->socket = zsock_new(ZMQ_DEALER);
    key_secure_client(key, zsock_resolve(client->socket));
    zsock_set_ipv6(client->socket, address[0] == '[');
    zsock_set_sndtimeo(client->socket, CONNECT_PATIENCE_MS);

    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *events = g_strconcat("inproc://events-", unique, NULL);
    zmq_socket_monitor(zsock_resolve(client->socket), events,
                       ZMQ_EVENT_ALL & ~(ZMQ_EVENT_CONNECTED | ZMQ_EVENT_CONNECT_DELAYED));
    client->monitor = zsock_new(ZMQ_PAIR);
    zsock_set_rcvtimeo(client->monitor, CONNECT_PATIENCE_MS);
    zsock_connect(client->monitor, "%s", events);
    if (zsock_connect(client->socket, "tcp://%s", address) != 0) {
        return FAIL(error, "cannot connect to %s: %s", address, zmq_strerror(errno));
    }

    switch (next_event(client)) {
    case ZMQ_EVENT_HANDSHAKE_SUCCEEDED:
        return true;
    case 0:
        return FAIL(error, "the server at %s does not answer", address);
    case ZMQ_EVENT_CLOSED:
    case ZMQ_EVENT_CONNECT_RETRIED:
        return FAIL(error, "no server is listening at %s", address);
    default:
        return FAIL(error, "the server at %s refused the key", address);
    }
}

static bool connect_to_folder(admin_client_t *client, const char *folder, GError **error)
{
    const Warren__ServerAddresses *server = embedded_find_server(folder, client->arena, error);
    cluster_key_t key;
    if (server == NULL || !embedded_load_key(folder, false, &key, error)) {
        return false;
    }
    g_ptr_array_add(client->gateways, server->web);
    return open_connection(client, server->bus, &key, error);
}

/* Adds the bus address of each listed shard to `shards`, the active ones first. */
static bool look_up_nodes(admin_client_t *client, const etcd_options_t *options, GPtrArray *shards,
                          GError **error)
{
    g_autoptr(etcd_t) etcd = etcd_new(options);
    if (!etcd_load(etcd, KEY_ROSTER, error)) {
        return false;
    }
    const Warren__Roster *roster = records_read(etcd, KEY_ROSTER, client->arena);
    if (!etcd_load(etcd, KEYS_NODES, error)) {
        return false;
    }
    int active = 0;
    for (Warren__Listing **at = records_listings(etcd, client->arena); *at != NULL; at++) {
        const Warren__Node *node = (*at)->node;
        if (node->web != NULL) {
            g_ptr_array_add(client->gateways, node->web);
        }
        if (node->has_shard && node->bus != NULL) {
            const Warren__Member *member = roster_find(roster, node->shard);
            g_ptr_array_insert(shards, member != NULL && !member->drained ? active++ : -1,
                               node->bus);
        }
    }
    return true;
}

static bool connect_to_cluster(admin_client_t *client, const admin_target_t *target, GError **error)
{
    cluster_key_t key;
    if (!key_load(target->key_file, &key, error)) {
        return false;
    }
    if (target->bus != NULL) {
        return open_connection(client, target->bus, &key, error);
    }
    g_autoptr(GPtrArray) shards = g_ptr_array_new();
    if (!look_up_nodes(client, &target->etcd, shards, error)) {
        g_prefix_error(error, "cannot reach etcd: ");
        return false;
    }
    if (shards->len == 0) {
        return FAIL(error, "etcd lists no running shard under the prefix %s", target->etcd.prefix);
    }
    g_autoptr(GString) problems = g_string_new(NULL);
    for (guint i = 0; i < shards->len; i++) {
        g_autoptr(GError) problem = NULL;
        if (open_connection(client, shards->pdata[i], &key, &problem)) {
            return true;
        }
        g_string_append_printf(problems, "%s%s", i > 0 ? "; " : "", problem->message);
    }
    return FAIL(error, "%s", problems->str);
}

admin_client_t *admin_client_connect_to(const admin_target_t *target, GError **error)
{
    g_autoptr(admin_client_t) client = g_new0(admin_client_t, 1);
    client->arena = arena_new();
    client->gateways = g_ptr_array_new();
    client->patience_ms = REPLY_PATIENCE_MS;
    client->give_up_on = -1;
    client->tool = target->tool != NULL ? target->tool : "cli";
    if (target->data != NULL ? !connect_to_folder(client, target->data, error)
                             : !connect_to_cluster(client, target, error)) {
        return NULL;
    }
    g_ptr_array_add(client->gateways, NULL);
    return g_steal_pointer(&client);
}

admin_client_t *admin_client_connect(const char *data_folder, GError **error)
{
    return admin_client_connect_to(&(admin_target_t){.data = (char *)data_folder}, error);
}

void admin_client_free(admin_client_t *client)
{
    if (client == NULL) {
        return;
    }
    close_connection(client);
    g_ptr_array_unref(client->gateways);
    arena_free(client->arena);
    g_free(client);
}

const char *admin_client_address(const admin_client_t *client)
{
    return client->bus;
}

void admin_client_set_patience(admin_client_t *client, int ms)
{
    client->patience_ms = ms;
}

void admin_client_give_up_on(admin_client_t *client, int descriptor)
{
    client->give_up_on = descriptor;
}

bool admin_client_send(admin_client_t *client, const Warren__AdminRequest *request, GError **error)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    Warren__Caller caller = WARREN__CALLER__INIT;
    caller.user = (char *)g_get_user_name();
    caller.tool = (char *)client->tool;
    Warren__AdminRequest signed_request = *request;
    signed_request.caller = request->caller != NULL ? request->caller : &caller;
    codec_pack(packed, &signed_request.base);
    if (zsock_send(client->socket, "zb", packed->data, (size_t)packed->len) != 0) {
        return FAIL(error, "the server at %s does not take requests", client->bus);
    }
    return true;
}

static bool await_reply(admin_client_t *client, GError **error)
{
    zmq_pollitem_t sources[] = {{.socket = zsock_resolve(client->socket), .events = ZMQ_POLLIN},
                                {.socket = zsock_resolve(client->monitor), .events = ZMQ_POLLIN},
                                {.fd = client->give_up_on, .events = ZMQ_POLLIN}};
    int ready = zmq_poll(sources, G_N_ELEMENTS(sources), client->patience_ms);
    if (ready < 0) {
        return FAIL(error, "while waiting for the server: %s", zmq_strerror(errno));
    }
    if (sources[2].revents != 0) {
        return FAIL(error, "stopped waiting for the server");
    }
    if (sources[0].revents == 0) {
        return FAIL(error, "the server at %s %s", client->bus,
                    ready == 0 ? "does not answer" : "has gone away");
    }
    return true;
}

Warren__AdminReply *admin_client_receive(admin_client_t *client, arena_t *arena, GError **error)
{
    if (!await_reply(client, error)) {
        return NULL;
    }
    zmsg_t *frames = zmsg_recv(client->socket);
    zframe_t *body = frames != NULL ? zmsg_last(frames) : NULL;
    Warren__AdminReply *reply = NULL;
    if (body != NULL) {
        reply = codec_unpack(arena, &warren__admin_reply__descriptor, zframe_data(body),
                             zframe_size(body));
    }
    zmsg_destroy(&frames);
    if (reply == NULL) {
        error_set(error, "the server's reply cannot be read");
    }
    return reply;
}

bool admin_reply_is_ok(const Warren__AdminReply *reply, GError **error)
{
    return reply->code == WARREN__CODE__OK ||
           FAIL(error, "%s", reply->message != NULL ? reply->message : "the server refused");
}

Warren__AdminReply *admin_client_call(admin_client_t *client, const Warren__AdminRequest *request,
                                      arena_t *arena, GError **error)
{
    if (!admin_client_send(client, request, error)) {
        return NULL;
    }
    Warren__AdminReply *reply = admin_client_receive(client, arena, error);
    return reply != NULL && admin_reply_is_ok(reply, error) ? reply : NULL;
}

const char *const *admin_client_web_addresses(const admin_client_t *client)
{
    return (const char *const *)client->gateways->pdata;
}
