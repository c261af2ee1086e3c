#include "messages/station.h"

#include "messages/codec.h"
#include "messages/varint.h"

static bool shelve(const station_t *station, const parcel_t *parcel, int64_t now_ms)
{
    label_t label;
    return station->shelve != NULL && label_read(&label, parcel->bytes, parcel->size) &&
           station->shelve(station->self, &label, parcel->bytes, parcel->size, now_ms);
}

void station_hand(const station_t *station, const parcel_t *parcel, int64_t now_ms)
{
    if (!shelve(station, parcel, now_ms)) {
        station->receive(station->self, parcel, now_ms);
    }
}

static void feed_envelope(const station_t *station, arena_t *scratch, unread_t packed,
                          int64_t now_ms)
{
    parcel_t parcel = {.bytes = packed.at, .size = unread_size(packed)};
    if (shelve(station, &parcel, now_ms)) {
        return;
    }
    parcel.envelope =
        codec_unpack(scratch, &warren__envelope__descriptor, parcel.bytes, parcel.size);
    if (parcel.envelope == NULL) {
        g_warning("%s: dropped a malformed envelope", station->mailbox);
    } else {
        station->receive(station->self, &parcel, now_ms);
    }
    arena_reset(scratch);
}

void station_feed(const station_t *station, arena_t *scratch, const uint8_t *batch, size_t size,
                  int64_t now_ms)
{
    unread_t input = {batch, size > 0 ? batch + size : batch};
    while (input.at < input.end) {
        unread_t packed;
        if (*input.at++ != BATCH_ENVELOPE_TAG || !varint_read_span(&input, &packed)) {
            g_warning("%s: dropped the rest of a malformed batch", station->mailbox);
            return;
        }
        feed_envelope(station, scratch, packed, now_ms);
    }
}
