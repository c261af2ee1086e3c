#include "cli/load/histogram.h"

#include <glib.h>

enum {
    STEPS = 1 << HISTOGRAM_STEP_BITS,
    LAST_BUCKET = HISTOGRAM_BUCKETS - 1,
};

/* A bucket is named by a value's leading bits, and by how many bits follow them. */
static unsigned bucket_of(uint64_t value)
{
    unsigned dropped_bits = g_bit_storage(value | STEPS) - HISTOGRAM_STEP_BITS - 1;
    unsigned bucket = dropped_bits * STEPS + (unsigned)(value >> dropped_bits);
    return MIN(bucket, LAST_BUCKET);
}

static int64_t highest_in(unsigned bucket)
{
    if (bucket == LAST_BUCKET) {
        return INT64_MAX;
    }
    unsigned dropped_bits = MAX(bucket / STEPS, 1) - 1;
    int64_t leading_bits = bucket - dropped_bits * STEPS;
    return ((leading_bits + 1) << dropped_bits) - 1;
}

void histogram_record(histogram_t *histogram, int64_t duration_us)
{
    histogram->buckets[bucket_of((uint64_t)MAX(duration_us, 0))]++;
    histogram->count++;
    histogram->max_us = MAX(histogram->max_us, duration_us);
}

void histogram_merge(histogram_t *histogram, const histogram_t *other)
{
    for (unsigned bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        histogram->buckets[bucket] += other->buckets[bucket];
    }
    histogram->count += other->count;
    histogram->max_us = MAX(histogram->max_us, other->max_us);
}

double histogram_percentile_ms(const histogram_t *histogram, unsigned percent)
{
    uint64_t rank = (histogram->count * percent + 99) / 100;
    unsigned bucket = 0;
    uint64_t seen = histogram->buckets[0];
    while (seen < rank && bucket < LAST_BUCKET) {
        seen += histogram->buckets[++bucket];
    }
    int64_t highest_us = highest_in(bucket);
    return (double)MIN(highest_us, histogram->max_us) / 1000;
}
