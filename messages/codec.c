#include "messages/codec.h"

/* protobuf-c notes each field in 32 bytes, in tables that double, before it allocates the field
 * itself. A list of one-letter strings, the densest honest input, stays under this factor. */
enum {
    BUDGET_BASE_BYTES = 16 * 1024,
    BUDGET_FACTOR = 32,
};

typedef struct {
    arena_t *arena;
    size_t left;
} budget_t;

static void *allocate_within_budget(void *data, size_t size)
{
    budget_t *budget = data;
    if (size > budget->left) {
        return NULL;
    }
    budget->left -= size;
    return arena_alloc_raw(budget->arena, size);
}

static void leave_to_arena(G_GNUC_UNUSED void *data, G_GNUC_UNUSED void *memory)
{
}

void *codec_unpack(arena_t *arena, const ProtobufCMessageDescriptor *descriptor,
                   const uint8_t *bytes, size_t size)
{
    budget_t budget = {.arena = arena, .left = BUDGET_BASE_BYTES + BUDGET_FACTOR * size};
    ProtobufCAllocator allocator = {allocate_within_budget, leave_to_arena, &budget};
    return protobuf_c_message_unpack(descriptor, &allocator, size, bytes);
}

void codec_pack(GByteArray *out, const ProtobufCMessage *message)
{
    guint start = out->len;
    size_t size = protobuf_c_message_get_packed_size(message);
    if (size > 0) {
        g_byte_array_set_size(out, start + (guint)size);
        protobuf_c_message_pack(message, out->data + start);
    }
}

void *codec_copy(arena_t *arena, const ProtobufCMessage *message)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    codec_pack(packed, message);
    budget_t budget = {.arena = arena, .left = SIZE_MAX};
    ProtobufCAllocator allocator = {allocate_within_budget, leave_to_arena, &budget};
    return protobuf_c_message_unpack(message->descriptor, &allocator, packed->len, packed->data);
}
