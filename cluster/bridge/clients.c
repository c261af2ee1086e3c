/* Admin clients at the port. A request becomes an envelope for the desk, from an address that
 * spells the client's connection, and envelopes for that address become replies. */
#include "cluster/bridge/internal.h"
#include "messages/address.h"
#include "messages/codec.h"
#include "messages/station.h"

#include <sodium.h>
#include <string.h>

enum {
    IDENTITY_BYTES_MAX = UINT8_MAX,
    UNREAD_BYTES_MAX = 64 * 1024 * 1024, /* A client with this much waiting is sent no more. */
};

typedef struct {
    atomic_size_t references; /* The table has one, and each reply inside ZeroMQ another. */
    atomic_size_t unread_bytes;
} client_t;

typedef struct {
    client_t *client;
    /* Written last and read first. That orders the rest in a way that ThreadSanitizer can see,
     * which ZeroMQ's own queue does not. */
    atomic_size_t size;
    uint8_t bytes[];
} packed_reply_t;

static void release_client(void *data)
{
    client_t *client = data;
    if (--client->references == 0) {
        g_free(client);
    }
}

GHashTable *clients_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_client);
}

/* ZeroMQ calls it, on any thread, when it has sent or dropped the reply. */
static void release_reply(G_GNUC_UNUSED void *bytes, void *hint)
{
    packed_reply_t *packed = hint;
    size_t size = packed->size;
    packed->client->unread_bytes -= size;
    release_client(packed->client);
    g_free(packed);
}

static client_t *client_at(bridge_t *bridge, const char *address)
{
    client_t *client = g_hash_table_lookup(bridge->clients, address);
    if (client == NULL) {
        client = g_new0(client_t, 1);
        client->references = 1;
        g_hash_table_insert(bridge->clients, g_strdup(address), client);
    }
    return client;
}

/* A ROUTER never blocks: it drops what is for a client that is gone or too far behind. */
static void send_reply(bridge_t *bridge, const char *address, const Warren__AdminReply *reply)
{
    client_t *client = client_at(bridge, address);
    if (client->unread_bytes >= UNREAD_BYTES_MAX) {
        bridge->dropped_batches++;
        bridge_complain(bridge, "dropping replies to an admin client that does not read them");
        return;
    }
    const char *hex = address + strlen(ADDRESS_CLIENT);
    uint8_t identity[IDENTITY_BYTES_MAX];
    size_t identity_size = 0;
    sodium_hex2bin(identity, sizeof(identity), hex, strlen(hex), NULL, &identity_size, NULL);

    g_autoptr(GByteArray) bytes = g_byte_array_new();
    codec_pack(bytes, &reply->base);
    size_t size = bytes->len;
    packed_reply_t *packed = g_malloc(sizeof(*packed) + size);
    client->references++;
    packed->client = client;
    memcpy(packed->bytes, bytes->data, size);
    client->unread_bytes += size;
    packed->size = size;
    zmq_msg_t frame;
    zmq_msg_init_data(&frame, packed->bytes, size, release_reply, packed);
    if (wire_send_frame(bridge->port, identity, identity_size, true) &&
        wire_send_frame(bridge->port, "", 0, true)) {
        zmq_msg_send(&frame, bridge->port, ZMQ_DONTWAIT);
    }
    zmq_msg_close(&frame);
}

static void forward_reply(void *self, const parcel_t *parcel, G_GNUC_UNUSED int64_t now_ms)
{
    const Warren__Envelope *envelope = parcel->envelope;
    if (envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REPLY &&
        g_str_has_prefix(envelope->to, ADDRESS_CLIENT)) {
        send_reply(self, envelope->to, envelope->admin_reply);
    }
}

void clients_send_replies(bridge_t *bridge, const char *client, const uint8_t *batch, size_t size)
{
    station_t stand_in = {.self = bridge, .mailbox = client, .receive = forward_reply};
    station_feed(&stand_in, bridge->scratch, batch, size, 0);
}

static bool pass_to_desk(bridge_t *bridge, char *address, Warren__AdminRequest *request)
{
    Warren__Envelope envelope = WARREN__ENVELOPE__INIT;
    envelope.to = bridge->desk;
    envelope.from = address;
    envelope.body_case = WARREN__ENVELOPE__BODY_ADMIN_REQUEST;
    envelope.admin_request = request;
    g_autoptr(GByteArray) packed_envelope = g_byte_array_new();
    codec_pack(packed_envelope, &envelope.base);

    Warren__Batch batch = WARREN__BATCH__INIT;
    batch.n_envelopes = 1;
    batch.envelopes = &(ProtobufCBinaryData){packed_envelope->len, packed_envelope->data};
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, &batch.base);
    chute_t *chute = chute_named(bridge->desk);
    return chute != NULL && chute_put(chute, packed->data, packed->len);
}

void clients_take_request(bridge_t *bridge, zmq_msg_t *identity, zmq_msg_t *body)
{
    char hex[2 * IDENTITY_BYTES_MAX + 1];
    sodium_bin2hex(hex, sizeof(hex), zmq_msg_data(identity), zmq_msg_size(identity));
    char *address = arena_printf(bridge->scratch, ADDRESS_CLIENT "%s", hex);
    Warren__AdminRequest *request =
        codec_unpack(bridge->scratch, &warren__admin_request__descriptor, zmq_msg_data(body),
                     zmq_msg_size(body));

    Warren__AdminReply refusal = WARREN__ADMIN_REPLY__INIT;
    refusal.id = request != NULL ? request->id : 0;
    refusal.code = WARREN__CODE__BAD_REQUEST;
    if (zmq_msg_size(body) > ADMIN_REQUEST_BYTES_MAX) {
        refusal.message = "An admin request may be at most 64 KiB.";
    } else if (request == NULL) {
        refusal.message = "That is not an AdminRequest.";
    } else if (bridge->desk == NULL) {
        refusal.message = "This is a gateway. Send admin requests to a shard.";
    } else if (!directory_is_local(bridge->directory, bridge->desk)) {
        refusal.code = WARREN__CODE__UNAVAILABLE;
        refusal.message = "This process is not serving its shard yet.";
    } else if (!pass_to_desk(bridge, address, request)) {
        refusal.code = WARREN__CODE__BUSY;
        refusal.message = "Too many admin requests are waiting.";
    } else {
        return;
    }
    send_reply(bridge, address, &refusal);
}

static gboolean has_read_all(G_GNUC_UNUSED void *address, void *client, G_GNUC_UNUSED void *unused)
{
    return ((client_t *)client)->unread_bytes == 0;
}

void clients_tick(bridge_t *bridge)
{
    g_hash_table_foreach_remove(bridge->clients, has_read_all, NULL);
}
