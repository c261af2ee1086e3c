/* One command of the page on its way to the world, and its replies as lines of JSON. Each but the
 * last has `progress`. The last has `ok`, `body`, and `error` if it failed.
 *
 * Threads: a relay belongs to one thread, which it blocks. */
#pragma once

#include "cli/admin/dashboard/sampler.h"

typedef struct relay relay_t;

/* `json` is `{"words": [...]}`, as they are given to `warren admin`. Fails only if they are not a
 * command that the page offers: what goes wrong later is in the last line. */
relay_t *relay_start(sampler_t *sampler, const char *json, size_t size, GError **error);

/* Waits for the next bytes, and returns how many it has put in `buffer`, or 0 at the end. */
size_t relay_read(relay_t *relay, char *buffer, size_t size);

/* The world finishes a command that it has begun. */
void relay_free(relay_t *relay);
