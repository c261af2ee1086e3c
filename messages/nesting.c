#include "messages/nesting.h"

#include "messages/blueprint.h"
#include "messages/varint.h"

/* Unlike varint_read it takes padding and overflow, as protobuf-c does. */
static bool read_any_varint(unread_t *input, uint64_t *value)
{
    *value = 0;
    for (unsigned i = 0; i < VARINT_BYTES_MAX && input->at < input->end; i++) {
        uint64_t byte = *input->at++;
        *value |= (byte % VARINT_MORE) << (i * VARINT_BITS);
        if (byte < VARINT_MORE) {
            return true;
        }
    }
    return false;
}

static bool take(unread_t *input, uint64_t size, unread_t *taken)
{
    if (size > unread_size(*input)) {
        return false;
    }
    *taken = (unread_t){input->at, input->at + size};
    input->at = taken->end;
    return true;
}

/* Moves past one value. Unless it is a varint, `content` gets its bytes. */
static bool pass_value(unread_t *input, uint64_t tag, unread_t *content)
{
    uint64_t number = 0;
    switch (tag % (1 << TAG_TYPE_BITS)) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
        return read_any_varint(input, &number);
    case PROTOBUF_C_WIRE_TYPE_32BIT:
        return take(input, sizeof(uint32_t), content);
    case PROTOBUF_C_WIRE_TYPE_64BIT:
        return take(input, sizeof(uint64_t), content);
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
        return read_any_varint(input, &number) && take(input, number, content);
    default:
        return false;
    }
}

static bool fits(const blueprint_t *blueprint, unread_t input, unsigned depth)
{
    if (depth > NESTING_DEPTH_MAX) {
        return false;
    }
    while (input.at < input.end) {
        uint64_t tag = 0;
        unread_t content = {0};
        if (!read_any_varint(&input, &tag) || !pass_value(&input, tag, &content)) {
            return false;
        }
        const blueprint_field_t *field = blueprint_field(blueprint, tag >> TAG_TYPE_BITS);
        bool is_message = field != NULL && field->inner != NULL && field->tag == tag;
        if (is_message && !fits(field->inner, content, depth + 1)) {
            return false;
        }
    }
    return true;
}

bool nesting_is_within_limit(const ProtobufCMessageDescriptor *descriptor, const uint8_t *bytes,
                             size_t size)
{
    return size == 0 || fits(blueprint_of(descriptor), (unread_t){bytes, bytes + size}, 1);
}
