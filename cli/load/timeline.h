/* A run's figures over time, in a fixed space: when the slots run out, each two become one. */
#pragma once

#include "cli/load/histogram.h"

#include <glib.h>

enum {
    TIMELINE_SLOTS_MAX = 180
};

typedef struct {
    histogram_t latency; /* Of the requests that were due in it, whenever they were answered. */
    uint64_t actions;    /* Answered in it. */
    uint64_t errors;
    uint32_t players; /* The fewest that were on line. */
} timeline_slot_t;

typedef struct timeline timeline_t;

/* What is recorded for a time before `start_us` goes into the first slot. */
timeline_t *timeline_new(int64_t start_us, int64_t slot_us, uint32_t players);
void timeline_free(timeline_t *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(timeline_t, timeline_free)

/* The slot to record in. It lasts until the next call. */
timeline_slot_t *timeline_at(timeline_t *timeline, int64_t time_us);

void timeline_set_players(timeline_t *timeline, int64_t now_us, uint32_t players);

/* What is recorded for a later time goes into the last slot. That slot is from a half to one and
 * a half times as long as the others, as a sliver would show a wild rate. */
void timeline_end(timeline_t *timeline, int64_t end_us);

uint32_t timeline_count(const timeline_t *timeline);
const timeline_slot_t *timeline_slot(const timeline_t *timeline, uint32_t index);
int64_t timeline_slot_us(const timeline_t *timeline);
