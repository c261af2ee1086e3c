#include "cli/load/schedule.h"

#include <math.h>

enum {
    SHUFFLE_SEED = 1 /* Fixed, so that runs can be compared. */
};

struct schedule {
    int64_t start_us;
    double gap_us;
    uint64_t turns;
    uint64_t taken;
    uint32_t players;
    uint32_t order[];
};

schedule_t *schedule_new(uint32_t players, double rate, int64_t start_us, int64_t duration_us)
{
    schedule_t *schedule = g_malloc0(sizeof(schedule_t) + players * sizeof(uint32_t));
    schedule->start_us = start_us;
    schedule->gap_us = G_USEC_PER_SEC / (players * rate);
    schedule->turns = (uint64_t)llround(fmax((double)duration_us / schedule->gap_us, 1));
    schedule->players = players;

    g_autoptr(GRand) dice = g_rand_new_with_seed(SHUFFLE_SEED);
    for (uint32_t player = 0; player < players; player++) {
        int32_t place = g_rand_int_range(dice, 0, (int32_t)player + 1);
        schedule->order[player] = schedule->order[place];
        schedule->order[place] = player;
    }
    return schedule;
}

void schedule_free(schedule_t *schedule)
{
    g_free(schedule);
}

uint64_t schedule_turns_left(const schedule_t *schedule)
{
    return schedule->turns - schedule->taken;
}

int64_t schedule_next_us(const schedule_t *schedule)
{
    return schedule->start_us + llround((double)schedule->taken * schedule->gap_us);
}

bool schedule_take(schedule_t *schedule, int64_t now_us, turn_t *turn)
{
    int64_t intended_us = schedule_next_us(schedule);
    if (schedule_turns_left(schedule) == 0 || intended_us > now_us) {
        return false;
    }
    turn->player = schedule->order[schedule->taken % schedule->players];
    turn->intended_us = intended_us;
    schedule->taken++;
    return true;
}
