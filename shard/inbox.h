/* The packed envelopes that wait for one actor. Zeroed, it is empty, and needs only `spares`. */
#pragma once

#include "messages/station.h"

typedef struct inbox_entry inbox_entry_t;

/* Small entries that a worker's inboxes have done with, kept for reuse. Zeroed, it is empty. */
typedef struct {
    inbox_entry_t *first;
    size_t count;
} inbox_spares_t;

void inbox_spares_clear(inbox_spares_t *spares);

typedef struct {
    inbox_spares_t *spares;
    inbox_entry_t *first;
    inbox_entry_t *last;
    size_t count;
    size_t urgent; /* Of those. */
    size_t bytes;
} inbox_t;

/* Copies an envelope in, or returns false if the inbox is full. Messages that end some work
 * rather than start it, admin messages and periodic questions have room of their own, and take none
 * of `count_max`: a question could otherwise shut out mail that is resent at the same rate. */
bool inbox_offer(inbox_t *inbox, Warren__Envelope__BodyCase kind, const uint8_t *bytes, size_t size,
                 size_t count_max);

/* Puts an envelope in, however full the inbox is. */
void inbox_add(inbox_t *inbox, const Warren__Envelope *envelope);

/* Unpacks the oldest into `arena`. The inbox must not be empty. NULL if it proves malformed. */
const Warren__Envelope *inbox_take(inbox_t *inbox, arena_t *arena);

void inbox_clear(inbox_t *inbox);
