#include "tests/fuzz/schemas.h"

#include "messages/bots.pb-c.h"
#include "messages/bridge.pb-c.h"
#include "messages/bus.pb-c.h"
#include "messages/codec.h"
#include "messages/config.pb-c.h"
#include "messages/content.pb-c.h"
#include "messages/etcd.pb-c.h"
#include "messages/record.h"
#include "messages/unpacker.h"
#include "tests/support/suite.h"

/* Those that are in no other. */
static const ProtobufCMessageDescriptor *const roots[] = {
    &warren__envelope__descriptor,      &warren__bots_file__descriptor,
    &warren__bridge_header__descriptor, &warren__batch__descriptor,
    &warren__live_room__descriptor,     &warren__server_message__descriptor,
    &warren__placements__descriptor,    &warren__config__descriptor,
    &warren__world_file__descriptor,    &warren__cluster_record__descriptor,
    &warren__shard_record__descriptor,  &warren__listing__descriptor,
    &warren__room_state__descriptor,    &warren__world_state__descriptor,
    &warren__letter__descriptor,        &warren__server_addresses__descriptor,
};

static void add_with_parts(GPtrArray *all, const ProtobufCMessageDescriptor *schema)
{
    if (g_ptr_array_find(all, schema, NULL)) {
        return;
    }
    g_ptr_array_add(all, (void *)schema);
    for (size_t i = 0; i < schema->n_fields; i++) {
        if (schema->fields[i].type == PROTOBUF_C_TYPE_MESSAGE) {
            add_with_parts(all, schema->fields[i].descriptor);
        }
    }
}

const GPtrArray *schemas_all(void)
{
    static GPtrArray *all;
    if (all == NULL) {
        all = g_ptr_array_new();
        for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
            add_with_parts(all, roots[i]);
        }
    }
    return all;
}

static GBytes *pack_by_protobuf_c(const ProtobufCMessage *message)
{
    uint8_t *bytes = g_malloc(protobuf_c_message_get_packed_size(message) + 1);
    return g_bytes_new_take(bytes, protobuf_c_message_pack(message, bytes));
}

void schemas_assert_codecs_agree(const ProtobufCMessageDescriptor *schema, const uint8_t *bytes,
                                 size_t size)
{
    g_autoptr(arena_t) arena = arena_new();
    const ProtobufCMessage *ours = unpacker_read(arena, SIZE_MAX, schema, bytes, size);
    ProtobufCMessage *theirs = protobuf_c_message_unpack(schema, NULL, size, bytes);
    if (theirs == NULL) {
        cr_assert_null(ours, "%s: only the unpacker takes it", schema->name);
        cr_assert_null(codec_unpack(arena, schema, bytes, size));
        return;
    }
    g_autoptr(GBytes) expected = pack_by_protobuf_c(theirs);
    ProtobufCBinaryData packed = codec_pack_in(arena, theirs);
    g_autoptr(GBytes) written = g_bytes_new(packed.data, packed.len);
    cr_assert(g_bytes_equal(written, expected), "%s is packed differently", schema->name);
    if (ours != NULL) {
        g_autoptr(GBytes) read = pack_by_protobuf_c(ours);
        cr_assert(g_bytes_equal(read, expected), "%s is unpacked differently", schema->name);
    }
    record_free(theirs);
}
