/* Durations, counted in a fixed space however many there are. A zeroed histogram is empty. */
#pragma once

#include <stdint.h>

enum {
    HISTOGRAM_STEP_BITS = 6,   /* Each doubling has 64 buckets, so a figure is within 1.6%. */
    HISTOGRAM_RANGE_BITS = 37, /* 38 hours. Anything longer shares the last bucket. */
    HISTOGRAM_BUCKETS = (HISTOGRAM_RANGE_BITS - HISTOGRAM_STEP_BITS + 1) << HISTOGRAM_STEP_BITS,
};

typedef struct {
    uint64_t count;
    int64_t max_us;
    uint64_t buckets[HISTOGRAM_BUCKETS];
} histogram_t;

/* A negative duration counts as 0. */
void histogram_record(histogram_t *histogram, int64_t duration_us);

void histogram_merge(histogram_t *histogram, const histogram_t *other);

/* A duration that `percent` of those recorded do not exceed: never too low, and exact for 100.
 * 0 if the histogram is empty. */
double histogram_percentile_ms(const histogram_t *histogram, unsigned percent);
