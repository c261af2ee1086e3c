#include "cli/load/timeline.h"

#include <stdbool.h>

struct timeline {
    int64_t start_us;
    int64_t slot_us;
    uint32_t players;
    bool has_ended;
    GPtrArray *slots;
};

static void add_slot(timeline_t *timeline)
{
    timeline_slot_t *slot = g_new0(timeline_slot_t, 1);
    slot->players = timeline->players;
    g_ptr_array_add(timeline->slots, slot);
}

timeline_t *timeline_new(int64_t start_us, int64_t slot_us, uint32_t players)
{
    timeline_t *timeline = g_new(timeline_t, 1);
    *timeline = (timeline_t){.start_us = start_us,
                             .slot_us = slot_us,
                             .players = players,
                             .slots = g_ptr_array_new_with_free_func(g_free)};
    add_slot(timeline);
    return timeline;
}

void timeline_free(timeline_t *timeline)
{
    g_ptr_array_unref(timeline->slots);
    g_free(timeline);
}

static void join_with_next(timeline_t *timeline, guint index)
{
    timeline_slot_t *slot = timeline->slots->pdata[index];
    const timeline_slot_t *next = timeline->slots->pdata[index + 1];
    histogram_merge(&slot->latency, &next->latency);
    slot->actions += next->actions;
    slot->errors += next->errors;
    slot->players = MIN(slot->players, next->players);
    g_ptr_array_remove_index(timeline->slots, index + 1);
}

static void widen(timeline_t *timeline)
{
    for (guint i = 0; i + 1 < timeline->slots->len; i++) {
        join_with_next(timeline, i);
    }
    timeline->slot_us *= 2;
}

timeline_slot_t *timeline_at(timeline_t *timeline, int64_t time_us)
{
    int64_t offset_us = MAX(time_us - timeline->start_us, 0);
    if (timeline->has_ended) {
        return timeline->slots->pdata[MIN(offset_us / timeline->slot_us, timeline->slots->len - 1)];
    }
    while (offset_us / timeline->slot_us >= TIMELINE_SLOTS_MAX) {
        widen(timeline);
    }
    int64_t index = offset_us / timeline->slot_us;
    while (timeline->slots->len <= index) {
        add_slot(timeline);
    }
    return timeline->slots->pdata[index];
}

void timeline_set_players(timeline_t *timeline, int64_t now_us, uint32_t players)
{
    timeline_slot_t *slot = timeline_at(timeline, now_us);
    slot->players = MIN(slot->players, players);
    timeline->players = players;
}

void timeline_end(timeline_t *timeline, int64_t end_us)
{
    timeline_at(timeline, end_us);
    guint last = timeline->slots->len - 1;
    int64_t last_us = end_us - timeline->start_us - last * timeline->slot_us;
    if (last > 0 && last_us < timeline->slot_us / 2) {
        join_with_next(timeline, last - 1);
    }
    timeline->has_ended = true;
}

uint32_t timeline_count(const timeline_t *timeline)
{
    return timeline->slots->len;
}

const timeline_slot_t *timeline_slot(const timeline_t *timeline, uint32_t index)
{
    return timeline->slots->pdata[index];
}

int64_t timeline_slot_us(const timeline_t *timeline)
{
    return timeline->slot_us;
}
