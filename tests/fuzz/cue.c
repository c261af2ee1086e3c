#include "tests/fuzz/cue.h"

#include "messages/bus.pb-c.h"
#include "messages/codec.h"

enum {
    HEAD_BYTES = 4,
};

static const char *const mailboxes[CUE_STATIONS] = {
    "gateway:1.0", "gateway:1.1", "desk:0",     "store:0",    "store:1",
    "worker:0.0",  "worker:0.1",  "worker:1.0", "worker:1.1",
};

GArray *cues_read(const uint8_t *script, size_t size, guint count_max)
{
    GArray *cues = g_array_new(false, false, sizeof(cue_t));
    for (size_t at = 0; at + HEAD_BYTES <= size && cues->len < count_max;) {
        const uint8_t *head = script + at;
        at += HEAD_BYTES;
        cue_t cue = {head[0] % CUE_KINDS, head[1], script + at, (size_t)head[2] << 8 | head[3]};
        cue.size = MIN(cue.size, size - at);
        at += cue.size;
        g_array_append_val(cues, cue);
    }
    return cues;
}

void cue_append(GByteArray *script, cue_t cue)
{
    const uint8_t head[HEAD_BYTES] = {(uint8_t)cue.kind, cue.number, (uint8_t)(cue.size >> 8),
                                      (uint8_t)cue.size};
    g_byte_array_append(script, head, sizeof(head));
    g_byte_array_append(script, cue.payload, (guint)cue.size);
}

const char *cue_mailbox(uint8_t number)
{
    return mailboxes[number % G_N_ELEMENTS(mailboxes)];
}

GByteArray *cue_batch_of(const GByteArray *envelope)
{
    Warren__Batch batch = WARREN__BATCH__INIT;
    batch.n_envelopes = 1;
    batch.envelopes = &(ProtobufCBinaryData){envelope->len, envelope->data};
    GByteArray *packed = g_byte_array_new();
    codec_pack(packed, &batch.base);
    return packed;
}
