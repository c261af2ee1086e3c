#include "tests/fuzz/schemas.h"

#include "messages/bots.pb-c.h"
#include "messages/bridge.pb-c.h"
#include "messages/bus.pb-c.h"
#include "messages/codec.h"
#include "messages/config.pb-c.h"
#include "messages/content.pb-c.h"
#include "messages/etcd.pb-c.h"
#include "messages/field.h"
#include "messages/label.h"
#include "messages/nesting.h"
#include "tests/support/suite.h"

enum {
    ALWAYS_AFFORDABLE_BYTES = 16 * 1024 /* The codec's budget for the shortest input. */
};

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

static void assert_same_message(const ProtobufCMessage *ours, const ProtobufCMessage *theirs);

static bool are_same_bytes(const void *ours, const void *theirs, size_t size)
{
    return ours == NULL || theirs == NULL ? ours == theirs : memcmp(ours, theirs, size) == 0;
}

static void assert_same_value(const ProtobufCFieldDescriptor *field, void *ours, void *theirs)
{
    bool is_same = false;
    if (field->type == PROTOBUF_C_TYPE_STRING) {
        is_same = g_strcmp0(*(char **)ours, *(char **)theirs) == 0;
    } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
        const ProtobufCBinaryData *our = ours;
        const ProtobufCBinaryData *their = theirs;
        is_same = our->len == their->len && are_same_bytes(our->data, their->data, our->len);
    } else if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        const ProtobufCMessage *our = *(ProtobufCMessage **)ours;
        const ProtobufCMessage *their = *(ProtobufCMessage **)theirs;
        is_same = (our == NULL) == (their == NULL);
        if (our != NULL && their != NULL) {
            assert_same_message(our, their);
        }
    } else {
        is_same = are_same_bytes(ours, theirs, field_value_size(field));
    }
    cr_assert(is_same, "%s has another value", field->name);
}

/* Fields that are absent count too, as code reads their defaults. */
static void assert_same_message(const ProtobufCMessage *ours, const ProtobufCMessage *theirs)
{
    cr_assert_eq(ours->descriptor, theirs->descriptor);
    cr_assert_eq(ours->n_unknown_fields, theirs->n_unknown_fields);
    for (size_t i = 0; i < ours->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &ours->descriptor->fields[i];
        size_t count = field_count(theirs, field);
        cr_assert_eq(field_count(ours, field), count, "%s has another count", field->name);
        bool always_has_value = field->label != PROTOBUF_C_LABEL_REPEATED &&
                                (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) == 0;
        for (size_t j = 0; j < (always_has_value ? 1 : count); j++) {
            assert_same_value(field, field_value(ours, field, j), field_value(theirs, field, j));
        }
    }
}

static void assert_packed_alike(arena_t *arena, const ProtobufCMessage *ours,
                                const ProtobufCMessage *theirs)
{
    g_autoptr(GBytes) expected = pack_by_protobuf_c(theirs);
    ProtobufCBinaryData packed = codec_pack_in(arena, ours);
    g_autoptr(GBytes) written = g_bytes_new(packed.data, packed.len);
    cr_assert(g_bytes_equal(written, expected), "%s is packed differently", ours->descriptor->name);
}

static void assert_label_agrees(const Warren__Envelope *envelope, const uint8_t *bytes, size_t size)
{
    label_t label;
    if (label_read(&label, bytes, size)) {
        g_autofree char *to = g_strndup(label.to, label.to_length);
        cr_assert(strcmp(to, envelope->to) == 0, "the label has another address");
        cr_assert(label.kind == envelope->body_case || envelope->base.n_unknown_fields == 1,
                  "the label has another kind");
    }
}

/* What protobuf-c has allocated for one input. */
typedef struct {
    arena_t *arena;
    size_t allocations;
    size_t bytes;
} cost_t;

static void *allocate_and_count(void *data, size_t size)
{
    cost_t *cost = data;
    cost->allocations++;
    cost->bytes += size;
    return arena_alloc_raw(cost->arena, size);
}

static void leave_to_arena(G_GNUC_UNUSED void *data, G_GNUC_UNUSED void *memory)
{
}

void schemas_assert_codecs_agree(const ProtobufCMessageDescriptor *schema, const uint8_t *bytes,
                                 size_t size)
{
    g_autoptr(arena_t) arena = arena_new();
    cost_t cost = {.arena = arena};
    ProtobufCAllocator allocator = {allocate_and_count, leave_to_arena, &cost};
    const ProtobufCMessage *theirs = protobuf_c_message_unpack(schema, &allocator, size, bytes);
    const ProtobufCMessage *ours = codec_unpack(arena, schema, bytes, size);
    if (theirs == NULL) {
        cr_assert_null(ours, "%s: only the codec takes it", schema->name);
        return;
    }
    assert_packed_alike(arena, theirs, theirs);
    if (schema == &warren__envelope__descriptor) {
        assert_label_agrees((const Warren__Envelope *)theirs, bytes, size);
    }
    if (ours == NULL) {
        bool may_be_past_a_limit =
            cost.allocations > NESTING_DEPTH_MAX || cost.bytes > ALWAYS_AFFORDABLE_BYTES;
        cr_assert(may_be_past_a_limit, "%s: only protobuf-c takes it", schema->name);
        return;
    }
    assert_same_message(ours, theirs);
    assert_packed_alike(arena, ours, theirs);
}
