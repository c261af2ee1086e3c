/* What the packer and the unpacker need to know of a type of message, worked out once from its
 * descriptor. The schemas must be proto2.
 *
 * Threads: any thread may ask for a blueprint. It never changes, and is never freed. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

/* How a value is written, and so what it is in memory. The numbers come first. */
typedef enum {
    ENCODING_UINT32,
    ENCODING_INT32,
    ENCODING_SINT32,
    ENCODING_INT64,
    ENCODING_SINT64,
    ENCODING_BOOL,
    ENCODING_FIXED32,
    ENCODING_FIXED64,
    ENCODING_STRING,
    ENCODING_BYTES,
    ENCODING_MESSAGE,
} wire_encoding_t;

/* What says whether a field is there. */
typedef enum {
    OCCURS_ALWAYS,
    OCCURS_IF_FLAGGED,
    OCCURS_IF_POINTING, /* At something other than its default. */
    OCCURS_IF_CHOSEN,   /* By its oneof's case. */
    OCCURS_IN_LIST,
    OCCURS_IN_PACKED_LIST,
} occurs_t;

typedef struct blueprint blueprint_t;

typedef struct {
    uint32_t number;
    uint32_t tag;
    uint32_t offset;
    uint32_t quantifier_offset; /* Of its flag, case or count. */
    wire_encoding_t encoding;
    occurs_t occurs;
    uint32_t width;        /* Of one value in memory. */
    uint32_t run;          /* How many fields from this one on are of its oneof; otherwise 1. */
    uint64_t required_bit; /* 0 unless it is required, and after the head. */
    const void *default_value;
    const blueprint_t *inner; /* Of a message. */
} blueprint_field_t;

struct blueprint {
    const ProtobufCMessageDescriptor *descriptor;
    size_t size;
    const ProtobufCMessage *blank;   /* With its defaults. */
    uint64_t required_bits;          /* Of the fields after the head. */
    const blueprint_field_t *fields; /* By rising number. */
    /* The head is the first fields, as far as they are required and have tags of one byte. Every
     * message starts with all of them, so they take no looking up. */
    const blueprint_field_t *head_end;
    const blueprint_field_t *fields_end;
    const uint16_t *places; /* By number: one more than the field's index, or 0. */
    size_t place_count;
};

const blueprint_t *blueprint_of(const ProtobufCMessageDescriptor *descriptor);

/* NULL if there is no such field. */
static inline const blueprint_field_t *blueprint_field(const blueprint_t *blueprint,
                                                       uint64_t number)
{
    size_t place = number < blueprint->place_count ? blueprint->places[number] : 0;
    return place > 0 ? &blueprint->fields[place - 1] : NULL;
}
