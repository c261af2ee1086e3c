/* Packs messages in one pass, into the same bytes as protobuf-c does in two. Most code uses it by
 * way of codec.h. */
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

/* Output that grows as needed. Zeroed, it is empty. It may start in memory that it is lent, and
 * moves to the heap if it outgrows that. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    bool is_on_heap;
} packer_t;

void packer_clear(packer_t *packer);

void packer_add(packer_t *packer, const ProtobufCMessage *message);

/* These two add one length-delimited field of a message that is being put together by hand. */
void packer_add_message_field(packer_t *packer, uint32_t tag, const ProtobufCMessage *message);
void packer_add_bytes_field(packer_t *packer, uint32_t tag, const void *bytes, size_t size);
