#include "messages/postbag.h"

#include "messages/address.h"

#include <string.h>

enum {
    ENVELOPES_TAG = 0x0a, /* Field 1 of Batch, length-delimited. */
    KEPT_BYTES_MAX = 256 * 1024,
};

typedef struct {
    char *mailbox;
    GByteArray *batch;
} pouch_t;

struct postbag {
    GHashTable *pouches; /* By mailbox. */
    GPtrArray *filled;   /* In the order of first use, so that runs repeat exactly. */
};

static void pouch_free(void *data)
{
    pouch_t *pouch = data;
    g_free(pouch->mailbox);
    g_byte_array_unref(pouch->batch);
    g_free(pouch);
}

postbag_t *postbag_new(void)
{
    postbag_t *bag = g_new(postbag_t, 1);
    bag->pouches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, pouch_free);
    bag->filled = g_ptr_array_new();
    return bag;
}

void postbag_free(postbag_t *bag)
{
    if (bag != NULL) {
        g_hash_table_unref(bag->pouches);
        g_ptr_array_unref(bag->filled);
        g_free(bag);
    }
}

/* Appends one field's header to the mailbox's batch, and returns the room for its `size` bytes. */
static uint8_t *reserve(postbag_t *bag, const char *mailbox, size_t size)
{
    pouch_t *pouch = g_hash_table_lookup(bag->pouches, mailbox);
    if (pouch == NULL) {
        pouch = g_new(pouch_t, 1);
        *pouch = (pouch_t){.mailbox = g_strdup(mailbox), .batch = g_byte_array_new()};
        g_hash_table_insert(bag->pouches, pouch->mailbox, pouch);
    }
    if (pouch->batch->len == 0) {
        g_ptr_array_add(bag->filled, pouch);
    }

    uint8_t header[11] = {ENVELOPES_TAG};
    guint header_size = 1;
    size_t rest = size;
    for (; rest >= 0x80; rest >>= 7) {
        header[header_size++] = (uint8_t)(rest | 0x80);
    }
    header[header_size++] = (uint8_t)rest;
    g_byte_array_append(pouch->batch, header, header_size);

    guint start = pouch->batch->len;
    g_byte_array_set_size(pouch->batch, start + (guint)size);
    return pouch->batch->data + start;
}

void postbag_add(postbag_t *bag, const char *mailbox, const Warren__Envelope *envelope)
{
    size_t size = warren__envelope__get_packed_size(envelope);
    warren__envelope__pack(envelope, reserve(bag, mailbox, size));
}

void postbag_add_packed(postbag_t *bag, const char *mailbox, const uint8_t *envelope, size_t size)
{
    memcpy(reserve(bag, mailbox, size), envelope, size);
}

void postbag_flush(postbag_t *bag, postbag_sink_t sink, void *context)
{
    for (guint i = 0; i < bag->filled->len; i++) {
        pouch_t *pouch = bag->filled->pdata[i];
        sink(context, pouch->mailbox, pouch->batch->data, pouch->batch->len);
        /* Admin clients come and go, and none has the address of an earlier one. */
        if (pouch->batch->len > KEPT_BYTES_MAX ||
            g_str_has_prefix(pouch->mailbox, ADDRESS_CLIENT)) {
            g_hash_table_remove(bag->pouches, pouch->mailbox);
        } else {
            g_byte_array_set_size(pouch->batch, 0);
        }
    }
    g_ptr_array_set_size(bag->filled, 0);
}
