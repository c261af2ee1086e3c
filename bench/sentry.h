/* An operator on a thread of its own, who keeps asking a server for `stats` and `status`, and
 * watches its memory. */
#pragma once

#include "bench/peers.h"

typedef struct sentry sentry_t;

typedef struct {
    double slowest_answer_ms;
    uint32_t partial_answers; /* Of `status`, for which some thread had not answered in time. */
    int64_t peak_bytes;
    int64_t early_peak_bytes; /* Until `early_until_us`. */
} sentry_log_t;

/* Borrows the venue's process. The time is by g_get_monotonic_time. */
sentry_t *sentry_post(const venue_t *venue, int64_t early_until_us, GError **error);

/* Frees it. Fails if any request was refused or not answered. `error` may be NULL. */
bool sentry_relieve(sentry_t *sentry, sentry_log_t *log, GError **error);
