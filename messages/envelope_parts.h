/* Nearly every envelope is `to`, `from` and a body, and nothing else. That shape is read and
 * written directly, as all traffic has it. */
#pragma once

#include "messages/varint.h"

#include <protobuf-c/protobuf-c.h>

enum {
    ENVELOPE_TO_TAG = 1 << TAG_TYPE_BITS | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
    ENVELOPE_FROM_TAG = 2 << TAG_TYPE_BITS | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
};

typedef struct {
    unread_t to;
    unread_t from;
    uint32_t kind; /* The body's field number. */
    unread_t body;
} envelope_parts_t;

/* Only one whose length takes a single byte. */
static inline bool envelope_parts_read_address(unread_t *input, uint8_t tag, unread_t *address)
{
    const uint8_t *at = input->at;
    if (unread_size(*input) < 2 || at[0] != tag || at[1] >= VARINT_MORE ||
        at[1] > unread_size(*input) - 2) {
        return false;
    }
    *address = (unread_t){at + 2, at + 2 + at[1]};
    input->at = address->end;
    return true;
}

/* False for any other shape, and for a body that has no length. */
static inline bool envelope_parts_read(envelope_parts_t *parts, unread_t input)
{
    uint64_t tag = 0;
    if (!envelope_parts_read_address(&input, ENVELOPE_TO_TAG, &parts->to) ||
        !envelope_parts_read_address(&input, ENVELOPE_FROM_TAG, &parts->from) ||
        !varint_read(&input, &tag)) {
        return false;
    }
    parts->kind = (uint32_t)(tag >> TAG_TYPE_BITS);
    return tag > ENVELOPE_FROM_TAG && tag <= UINT32_MAX &&
           tag % (1 << TAG_TYPE_BITS) == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED &&
           varint_read_span(&input, &parts->body) && input.at == input.end;
}
