/* One turn's outgoing envelopes, gathered into a Batch per mailbox.
 *
 * Pure logic fills a postbag; a shell empties it onto the bus, or a test into its own network. */
#pragma once

#include "messages/bus.pb-c.h"

#include <glib.h>

/* What comes before the length of each envelope in a packed Batch. */
enum {
    BATCH_ENVELOPE_TAG = 0x0a
};

typedef struct postbag postbag_t;
typedef void (*postbag_sink_t)(void *context, const char *mailbox, const uint8_t *batch,
                               size_t size);

postbag_t *postbag_new(void);
void postbag_free(postbag_t *bag);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(postbag_t, postbag_free)

void postbag_add(postbag_t *bag, const char *mailbox, const Warren__Envelope *envelope);

/* `mailbox` must be interned, as the directory's names are: the bag knows it by its pointer. */
void postbag_add_packed(postbag_t *bag, const char *mailbox, const uint8_t *envelope, size_t size);

/* Hands each mailbox's batch to `sink`, which must not add to the bag, and empties the bag. */
void postbag_flush(postbag_t *bag, postbag_sink_t sink, void *context);

/* How many mailboxes it keeps memory for. */
size_t postbag_pouches(const postbag_t *bag);
