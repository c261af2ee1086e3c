/* What can be told of a packed envelope without unpacking it. */
#pragma once

#include "messages/bus.pb-c.h"

#include <stdbool.h>

typedef struct {
    const char *to; /* Within the envelope, so it does not end in a NUL. */
    size_t to_length;
    Warren__Envelope__BodyCase kind;
} label_t;

/* False unless the bytes are just `to`, `from` and a body that has a length, in that order. That
 * body may yet prove malformed, or of a kind that this build does not know. */
bool label_read(label_t *label, const uint8_t *envelope, size_t size);
