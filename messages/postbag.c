#include "messages/postbag.h"

#include "messages/address.h"
#include "messages/packer.h"

#include <string.h>

enum {
    RECENT_POUCHES = 61,
    SWEEP_FROM_POUCHES = 32,
    KEPT_BYTES_MAX = 256 * 1024,
};

typedef struct {
    char *mailbox;
    packer_t batch;
    bool was_used; /* Since the last sweep. */
} pouch_t;

struct postbag {
    GHashTable *pouches; /* By mailbox. */
    GPtrArray *filled;   /* In the order of first use, so that runs repeat exactly. */
    guint sweep_at;      /* That many pouches. */
    struct {
        const char *mailbox;
        pouch_t *pouch;
    } recent[RECENT_POUCHES]; /* By the address of an interned name. */
};

static void pouch_free(void *data)
{
    pouch_t *pouch = data;
    g_free(pouch->mailbox);
    packer_clear(&pouch->batch);
    g_free(pouch);
}

postbag_t *postbag_new(void)
{
    postbag_t *bag = g_new0(postbag_t, 1);
    bag->pouches = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, pouch_free);
    bag->filled = g_ptr_array_new();
    bag->sweep_at = SWEEP_FROM_POUCHES;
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

static pouch_t *find_or_add_pouch(postbag_t *bag, const char *mailbox)
{
    pouch_t *pouch = g_hash_table_lookup(bag->pouches, mailbox);
    if (pouch == NULL) {
        pouch = g_new(pouch_t, 1);
        *pouch = (pouch_t){.mailbox = g_strdup(mailbox)};
        g_hash_table_insert(bag->pouches, pouch->mailbox, pouch);
    }
    return pouch;
}

/* The caller must add to it. */
static packer_t *open_pouch(postbag_t *bag, pouch_t *pouch)
{
    if (pouch->batch.size == 0) {
        g_ptr_array_add(bag->filled, pouch);
        pouch->was_used = true;
    }
    return &pouch->batch;
}

void postbag_add(postbag_t *bag, const char *mailbox, const Warren__Envelope *envelope)
{
    packer_t *batch = open_pouch(bag, find_or_add_pouch(bag, mailbox));
    packer_add_message_field(batch, BATCH_ENVELOPE_TAG, &envelope->base);
}

void postbag_add_packed(postbag_t *bag, const char *mailbox, const uint8_t *envelope, size_t size)
{
    size_t place = (uintptr_t)mailbox % RECENT_POUCHES;
    if (bag->recent[place].mailbox != mailbox) {
        bag->recent[place].mailbox = mailbox;
        bag->recent[place].pouch = find_or_add_pouch(bag, mailbox);
    }
    packer_t *batch = open_pouch(bag, bag->recent[place].pouch);
    packer_add_bytes_field(batch, BATCH_ENVELOPE_TAG, envelope, size);
}

static gboolean is_forsaken(G_GNUC_UNUSED void *mailbox, void *data, G_GNUC_UNUSED void *unused)
{
    pouch_t *pouch = data;
    bool was_used = pouch->was_used;
    pouch->was_used = false;
    return !was_used;
}

/* Each start of a gateway has a new address, so its pouch would otherwise stay for ever. */
static void sweep(postbag_t *bag)
{
    memset(bag->recent, 0, sizeof(bag->recent));
    g_hash_table_foreach_remove(bag->pouches, is_forsaken, NULL);
    bag->sweep_at = g_hash_table_size(bag->pouches) + SWEEP_FROM_POUCHES;
}

void postbag_flush(postbag_t *bag, postbag_sink_t sink, void *context)
{
    for (guint i = 0; i < bag->filled->len; i++) {
        pouch_t *pouch = bag->filled->pdata[i];
        sink(context, pouch->mailbox, pouch->batch.bytes, pouch->batch.size);
        /* Admin clients come and go, and none has the address of an earlier one. */
        if (pouch->batch.size > KEPT_BYTES_MAX ||
            g_str_has_prefix(pouch->mailbox, ADDRESS_CLIENT)) {
            memset(bag->recent, 0, sizeof(bag->recent));
            g_hash_table_remove(bag->pouches, pouch->mailbox);
        } else {
            pouch->batch.size = 0;
        }
    }
    g_ptr_array_set_size(bag->filled, 0);
    if (g_hash_table_size(bag->pouches) >= bag->sweep_at) {
        sweep(bag);
    }
}

size_t postbag_pouches(const postbag_t *bag)
{
    return g_hash_table_size(bag->pouches);
}
