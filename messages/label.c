#include "messages/label.h"

#include "messages/varint.h"

enum {
    TO_TAG = 1 << TAG_TYPE_BITS | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
    FROM_TAG = 2 << TAG_TYPE_BITS | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
};

static inline bool read_text(unread_t *input, uint8_t tag, unread_t *text)
{
    return input->at < input->end && *input->at++ == tag && varint_read_span(input, text);
}

static inline bool is_body(uint64_t tag)
{
    return tag > FROM_TAG && tag <= UINT32_MAX &&
           tag % (1 << TAG_TYPE_BITS) == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
}

bool label_read(label_t *label, const uint8_t *envelope, size_t size)
{
    unread_t input = {envelope, size > 0 ? envelope + size : envelope};
    unread_t to;
    unread_t skipped;
    uint64_t tag = 0;
    if (!read_text(&input, TO_TAG, &to) || !read_text(&input, FROM_TAG, &skipped) ||
        !varint_read(&input, &tag) || !is_body(tag) || !varint_read_span(&input, &skipped) ||
        input.at != input.end) {
        return false;
    }
    label->to = (const char *)to.at;
    label->to_length = unread_size(to);
    label->kind = (Warren__Envelope__BodyCase)(tag >> TAG_TYPE_BITS);
    return true;
}
