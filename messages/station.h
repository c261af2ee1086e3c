/* The shape of all logic that has a mailbox: a worker, a store's write queue, a gateway's
 * switchboard, the admin desk. A station touches no socket and reads no clock. Its shell passes
 * in envelopes, calls `turn`, and sends what the station left in its postbag. */
#pragma once

#include "messages/arena.h"
#include "messages/label.h"
#include "messages/postbag.h"

#include <stdbool.h>

#define STATION_NO_DEADLINE INT64_MAX

/* An envelope, unpacked and as it came. Both last only for the call that receives them. */
typedef struct {
    const Warren__Envelope *envelope;
    const uint8_t *bytes;
    size_t size;
} parcel_t;

typedef struct {
    void *self;
    const char *mailbox;
    postbag_t *outgoing;
    void (*receive)(void *self, const parcel_t *parcel, int64_t now_ms);
    /* May be NULL. It is first offered each envelope that has a label, to store it still packed.
     * If it returns false, the envelope is unpacked and goes to `receive`. */
    bool (*shelve)(void *self, const label_t *label, const uint8_t *bytes, size_t size,
                   int64_t now_ms);
    /* Does the work that is due. Returns when it next needs a turn even if nothing arrives. */
    int64_t (*turn)(void *self, int64_t now_ms);
    /* Called after each turn once the shell wants to stop. True when nothing is left to save.
     * NULL if the station never has anything to save. */
    bool (*wind_down)(void *self, int64_t now_ms);
} station_t;

/* Passes on an envelope that the caller has already unpacked, by the way that station_feed would.
 */
void station_hand(const station_t *station, const parcel_t *parcel, int64_t now_ms);

/* Passes each envelope of a packed Batch to the station, logging and skipping malformed ones.
 * Resets `scratch`. */
void station_feed(const station_t *station, arena_t *scratch, const uint8_t *batch, size_t size,
                  int64_t now_ms);
