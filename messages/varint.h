/* The pieces of protobuf's wire format. They are inline because every field passes through them. */
#pragma once

#include <glib.h>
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

typedef struct {
    uint64_t value;
    size_t size; /* 0 if there is none. */
} varint_t;

/* What varint_read does with a number of more than two bytes. */
varint_t varint_read_long(unread_t input);

/* False unless a number of 64 bits comes next, in as few bytes as it needs. */
static inline bool varint_read(unread_t *input, uint64_t *value)
{
    const uint8_t *at = input->at;
    if (G_LIKELY(at < input->end && at[0] < VARINT_MORE)) {
        *value = at[0];
        input->at = at + 1;
    } else if (unread_size(*input) > 1 && at[1] > 0 && at[1] < VARINT_MORE) {
        *value = (uint64_t)(at[0] - VARINT_MORE) | (uint64_t)at[1] << VARINT_BITS;
        input->at = at + 2;
    } else {
        varint_t read = varint_read_long(*input);
        *value = read.value;
        input->at += read.size;
        return read.size > 0;
    }
    return true;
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
    for (; G_UNLIKELY(value >= VARINT_MORE); value >>= VARINT_BITS) {
        *out++ = (uint8_t)(value | VARINT_MORE);
    }
    *out++ = (uint8_t)value;
    return out;
}
