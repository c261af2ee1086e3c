/* The packed envelopes that wait for one actor. Zeroed, it is empty. */
#pragma once

#include "messages/station.h"

typedef struct inbox_entry inbox_entry_t;

typedef struct {
    inbox_entry_t *first;
    inbox_entry_t *last;
    size_t count;
    size_t urgent; /* Of those. */
    size_t bytes;
} inbox_t;

/* Copies the parcel in, or returns false if the inbox is full. Messages that end some work
 * rather than start it, admin messages and periodic questions have room of their own, and take none
 * of `count_max`: a question could otherwise shut out mail that is resent at the same rate. */
bool inbox_offer(inbox_t *inbox, const parcel_t *parcel, size_t count_max);

/* Puts an envelope in, however full the inbox is. */
void inbox_add(inbox_t *inbox, const Warren__Envelope *envelope);

/* Unpacks the oldest into `arena`. NULL if the inbox is empty. */
const Warren__Envelope *inbox_take(inbox_t *inbox, arena_t *arena);

void inbox_clear(inbox_t *inbox);
