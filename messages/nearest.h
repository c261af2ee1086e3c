/* Finds which of some words a mistyped one was meant to be. */
#pragma once

#include <stddef.h>

/* Start with `{.typed = WORD}`. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing offered is close. */
    size_t distance;
} nearest_t;

/* Keeps `candidate`, which it borrows, if it is close and closer than all before it. Letter case
 * does not count, and an abbreviation is close to its word. */
void nearest_offer(nearest_t *nearest, const char *candidate);
