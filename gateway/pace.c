#include "gateway/pace.h"

#include <glib.h>

enum {
    WAIT_US_MIN = 1000, /* A shorter wait would cost a waking and save none. */
    /* The hold changes this much more slowly than what is overspent, which keeps it steady. */
    OVERSPENT_PER_HOLD = 5,
    RECENT_US = 200000,
    /* Reads are furthest apart once writing has taken this much of the recent time. */
    RECENTLY_SPENT_US_BUSY = RECENT_US / 5,
    SLICE_US_MIN = 500,
    /* Slices grow with the delay, so that no amount of input can starve the output. */
    OVERDUE_PER_SLICE = 16,
};

/* The share of the time that a lane may spend on writing before its output is held. */
static const double allowances[LANE_COUNT] = {[LANE_GROUP] = 0.6, [LANE_CROWD] = 0.25};

lane_t pace_lane_for(size_t audience)
{
    if (audience <= 1) {
        return LANE_PROMPT;
    }
    return audience < PACE_CROWD_MIN ? LANE_GROUP : LANE_CROWD;
}

void pace_advance(pace_t *pace, int64_t now_us)
{
    double elapsed_us = (double)(now_us - pace->now_us);
    pace->now_us = now_us;
    pace->recently_spent_us *= MAX(1 - elapsed_us / RECENT_US, 0);
    for (lane_t lane = LANE_GROUP; lane < LANE_COUNT; lane++) {
        double left_us = pace->overspent_us[lane] - allowances[lane] * elapsed_us;
        pace->overspent_us[lane] = CLAMP(left_us, 0, PACE_HOLD_US_MAX * OVERSPENT_PER_HOLD);
    }
}

void pace_charge(pace_t *pace, lane_t lane, int64_t spent_us)
{
    if (lane != LANE_PROMPT) {
        pace->overspent_us[lane] += (double)spent_us;
        pace->recently_spent_us += (double)spent_us;
    }
}

static int64_t worthwhile_wait_us(double wait_us, int64_t longest_us)
{
    return wait_us < WAIT_US_MIN ? 0 : MIN((int64_t)wait_us, longest_us);
}

int64_t pace_hold_us(const pace_t *pace, lane_t lane)
{
    return worthwhile_wait_us(pace->overspent_us[lane] / OVERSPENT_PER_HOLD, PACE_HOLD_US_MAX);
}

int64_t pace_read_interval_us(const pace_t *pace)
{
    double busyness = pace->recently_spent_us / RECENTLY_SPENT_US_BUSY;
    return worthwhile_wait_us(busyness * PACE_READ_INTERVAL_US_MAX, PACE_READ_INTERVAL_US_MAX);
}

int64_t pace_slice_us(int64_t overdue_us)
{
    return MAX(overdue_us / OVERDUE_PER_SLICE, SLICE_US_MIN);
}
