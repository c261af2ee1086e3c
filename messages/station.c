#include "messages/station.h"

#include "messages/codec.h"

void station_feed(const station_t *station, arena_t *scratch, const uint8_t *batch, size_t size,
                  int64_t now_ms)
{
    const Warren__Batch *unpacked = codec_unpack(scratch, &warren__batch__descriptor, batch, size);
    if (unpacked == NULL) {
        g_warning("%s: dropped a malformed batch", station->mailbox);
    }
    for (size_t i = 0; unpacked != NULL && i < unpacked->n_envelopes; i++) {
        parcel_t parcel = {.bytes = unpacked->envelopes[i].data,
                           .size = unpacked->envelopes[i].len};
        parcel.envelope =
            codec_unpack(scratch, &warren__envelope__descriptor, parcel.bytes, parcel.size);
        if (parcel.envelope == NULL) {
            g_warning("%s: dropped a malformed envelope", station->mailbox);
            continue;
        }
        station->receive(station->self, &parcel, now_ms);
    }
    arena_reset(scratch);
}
