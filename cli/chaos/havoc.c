#include "cli/chaos/havoc.h"

enum {
    PAUSE_GAP_MS_MAX = 4000,
    SHORT_DOWN_MS_MAX = 300,
    SHORT_PAUSE_MS_MAX = 1000,
    /* Long enough for pings, leases and waiting commands to time out. */
    LONG_MS_MIN = 3000,
    LONG_MS_MAX = 7000,
    LONG_DOWN_PERCENT = 3,
    LONG_PAUSE_PERCENT = 12,
    SEVERAL_PERCENT = 20,
    SEVERAL_MAX = 3,
    ALL_PERCENT = 3,
};

struct havoc {
    nodes_t *nodes;
    havoc_counts_t *counts;
    GRand *dice;
    uint32_t kills_wanted;
    int64_t starts_at_ms;
    int64_t ends_at_ms;
    int64_t kill_at_ms;
    int64_t pause_at_ms;
};

static int32_t roll(havoc_t *havoc, int32_t least, int32_t most)
{
    return g_rand_int_range(havoc->dice, least, most + 1);
}

static bool happens(havoc_t *havoc, int32_t percent)
{
    return roll(havoc, 1, 100) <= percent;
}

/* Each kill has an equal share of the time, and falls anywhere in it. */
static void plan_kill(havoc_t *havoc)
{
    double share =
        (havoc->counts->kills + g_rand_double(havoc->dice)) / MAX(havoc->kills_wanted, 1);
    havoc->kill_at_ms =
        havoc->starts_at_ms + (int64_t)(share * (double)(havoc->ends_at_ms - havoc->starts_at_ms));
}

static void plan_pause(havoc_t *havoc, int64_t now_ms)
{
    int64_t gap_ms_max = MIN(PAUSE_GAP_MS_MAX, (havoc->ends_at_ms - havoc->starts_at_ms) / 2);
    havoc->pause_at_ms = now_ms + roll(havoc, 0, (int32_t)gap_ms_max);
}

havoc_t *havoc_new(nodes_t *nodes, havoc_counts_t *counts, uint32_t seed, uint32_t kills,
                   int64_t now_ms, int64_t duration_ms)
{
    havoc_t *havoc = g_new(havoc_t, 1);
    *havoc = (havoc_t){.nodes = nodes,
                       .counts = counts,
                       .dice = g_rand_new_with_seed(seed),
                       .kills_wanted = kills,
                       .starts_at_ms = now_ms,
                       .ends_at_ms = now_ms + duration_ms};
    plan_kill(havoc);
    plan_pause(havoc, now_ms);
    return havoc;
}

void havoc_free(havoc_t *havoc)
{
    g_rand_free(havoc->dice);
    g_free(havoc);
}

/* No outage outlasts the faults' time. */
static int64_t end_of_outage(havoc_t *havoc, int64_t now_ms, int32_t short_ms_max,
                             int32_t long_percent)
{
    int32_t length_ms = happens(havoc, long_percent) ? roll(havoc, LONG_MS_MIN, LONG_MS_MAX)
                                                     : roll(havoc, 0, short_ms_max);
    return MIN(now_ms + length_ms, havoc->ends_at_ms);
}

static uint32_t pick_node(havoc_t *havoc)
{
    return (uint32_t)roll(havoc, 0, (int32_t)nodes_count(havoc->nodes) - 1);
}

static void kill_some(havoc_t *havoc, int64_t now_ms)
{
    uint32_t count = nodes_count(havoc->nodes);
    bool kills_all = happens(havoc, ALL_PERCENT);
    uint32_t several = happens(havoc, SEVERAL_PERCENT) ? (uint32_t)roll(havoc, 2, SEVERAL_MAX) : 1;
    uint32_t victims = kills_all ? count : several;
    for (uint32_t i = 0; i < victims && havoc->counts->kills < havoc->kills_wanted; i++) {
        uint32_t victim = kills_all ? i : pick_node(havoc);
        int64_t restart_at_ms = end_of_outage(havoc, now_ms, SHORT_DOWN_MS_MAX, LONG_DOWN_PERCENT);
        havoc->counts->kills += nodes_kill(havoc->nodes, victim, restart_at_ms);
    }
}

bool havoc_wreak(havoc_t *havoc, int64_t now_ms)
{
    if (now_ms >= havoc->kill_at_ms) {
        kill_some(havoc, now_ms);
        plan_kill(havoc);
    }
    if (now_ms >= havoc->pause_at_ms && now_ms < havoc->ends_at_ms) {
        int64_t until_ms = end_of_outage(havoc, now_ms, SHORT_PAUSE_MS_MAX, LONG_PAUSE_PERCENT);
        havoc->counts->pauses += nodes_pause(havoc->nodes, pick_node(havoc), until_ms);
        plan_pause(havoc, now_ms);
    }
    return now_ms < havoc->ends_at_ms || havoc->counts->kills < havoc->kills_wanted;
}
