/* One step of a script. Packed, it is its kind, its number, two bytes of size and its payload. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    CUE_STATIONS = 9,
    CUES_PLAYED_MAX = 64,
};

/* Inputs that are kept as files depend on these values. */
typedef enum {
    CUE_TYPE,    /* Ada or Bob types the payload. */
    CUE_STEP,    /* The stage takes `number` steps. */
    CUE_WAIT,    /* It settles, and `number` tenths of a second pass. */
    CUE_BATCH,   /* The station `number` is given the payload as a Batch. */
    CUE_TAMPER,  /* A peer alters the envelope after the next `number`; the payload seeds how. */
    CUE_ADMIN,   /* An admin client sends the payload to the bridge's port. */
    CUE_HEADER,  /* A node sends the payload to that port, as the header of the next piece. */
    CUE_PIECE,   /* And then this one. */
    CUE_BARRAGE, /* A peer sends `number` altered copies of past envelopes, seeded likewise. */
    CUE_KINDS,
} cue_kind_t;

typedef struct {
    cue_kind_t kind;
    uint8_t number;
    const uint8_t *payload;
    size_t size;
} cue_t;

/* Any bytes are a script. The caller owns the array of cue_t, which borrows them. */
GArray *cues_read(const uint8_t *script, size_t size, guint count_max);
void cue_append(GByteArray *script, cue_t cue);

/* The mailbox of the stage's station `number`. */
const char *cue_mailbox(uint8_t number);

/* A Batch of one envelope. The caller owns it. */
GByteArray *cue_batch_of(const GByteArray *envelope);
