/* The pieces of protobuf's wire format. They are inline because every field passes through them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    VARINT_BYTES_MAX = 10,
    VARINT_BITS = 7,    /* In each byte. */
    VARINT_MORE = 0x80, /* Set in each byte but the last. */
    TAG_TYPE_BITS = 3,  /* A tag is a field's number, and below that its wire type. */
};

/* Bytes that are yet to be read. */
typedef struct {
    const uint8_t *at;
    const uint8_t *end;
} unread_t;

static inline size_t unread_size(unread_t input)
{
    return (size_t)(input.end - input.at);
}

/* False unless a number of 64 bits comes next, in as few bytes as it needs. */
static inline bool varint_read(unread_t *input, uint64_t *value)
{
    if (input->at < input->end && *input->at < VARINT_MORE) {
        *value = *input->at++;
        return true;
    }
    uint64_t sum = 0;
    for (unsigned i = 0; i < VARINT_BYTES_MAX && input->at < input->end; i++) {
        uint64_t byte = *input->at++;
        sum |= (byte % VARINT_MORE) << (i * VARINT_BITS);
        if (byte < VARINT_MORE) {
            *value = sum;
            return byte != 0 && sum >> (i * VARINT_BITS) == byte;
        }
    }
    return false;
}

/* Reads a length, and makes `span` that many of the bytes after it. */
static inline bool varint_read_span(unread_t *input, unread_t *span)
{
    uint64_t size = 0;
    if (!varint_read(input, &size) || size > unread_size(*input)) {
        return false;
    }
    *span = (unread_t){input->at, input->at + size};
    input->at = span->end;
    return true;
}

/* `out` has room for VARINT_BYTES_MAX. Returns the end of what it wrote. */
static inline uint8_t *varint_write(uint8_t *out, uint64_t value)
{
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        *out++ = (uint8_t)(value | VARINT_MORE);
    }
    *out++ = (uint8_t)value;
    return out;
}
