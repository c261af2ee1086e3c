#include "messages/codec.h"

#include "messages/nesting.h"
#include "messages/packer.h"
#include "messages/unpacker.h"

#include <string.h>

/* protobuf-c notes each field in 32 bytes, in tables that double, before it allocates the field
 * itself. A list of one-letter strings, the densest honest input, stays under this factor.
 * The unpacker and protobuf-c each get the whole budget, so an input can cost twice as much. */
enum {
    BUDGET_BASE_BYTES = 16 * 1024,
    BUDGET_FACTOR = 32,
};

enum {
    STACK_BYTES = 4096 /* Most messages are packed within this. */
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

static void *unpack_within(arena_t *arena, size_t budget_bytes,
                           const ProtobufCMessageDescriptor *descriptor, const uint8_t *bytes,
                           size_t size)
{
    void *message = unpacker_read(arena, budget_bytes, descriptor, bytes, size);
    if (message != NULL) {
        return message;
    }
    if (!nesting_is_within_limit(descriptor, bytes, size)) {
        return NULL;
    }
    budget_t budget = {.arena = arena, .left = budget_bytes};
    ProtobufCAllocator allocator = {allocate_within_budget, leave_to_arena, &budget};
    return protobuf_c_message_unpack(descriptor, &allocator, size, bytes);
}

void *codec_unpack(arena_t *arena, const ProtobufCMessageDescriptor *descriptor,
                   const uint8_t *bytes, size_t size)
{
    return unpack_within(arena, BUDGET_BASE_BYTES + BUDGET_FACTOR * size, descriptor, bytes, size);
}

void codec_pack(GByteArray *out, const ProtobufCMessage *message)
{
    uint8_t stack[STACK_BYTES];
    packer_t packer = {.bytes = stack, .capacity = sizeof(stack)};
    packer_add(&packer, message);
    if (packer.size > 0) {
        g_byte_array_append(out, packer.bytes, (guint)packer.size);
    }
    packer_clear(&packer);
}

ProtobufCBinaryData codec_pack_in(arena_t *arena, const ProtobufCMessage *message)
{
    uint8_t stack[STACK_BYTES];
    packer_t packer = {.bytes = stack, .capacity = sizeof(stack)};
    packer_add(&packer, message);
    ProtobufCBinaryData packed = {.len = packer.size, .data = arena_alloc_raw(arena, packer.size)};
    memcpy(packed.data, packer.bytes, packer.size);
    packer_clear(&packer);
    return packed;
}

void *codec_copy(arena_t *arena, const ProtobufCMessage *message)
{
    uint8_t stack[STACK_BYTES];
    packer_t packer = {.bytes = stack, .capacity = sizeof(stack)};
    packer_add(&packer, message);
    void *copy = unpack_within(arena, SIZE_MAX, message->descriptor, packer.bytes, packer.size);
    packer_clear(&packer);
    return copy;
}
