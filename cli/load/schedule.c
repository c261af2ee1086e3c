#include "cli/load/schedule.h"

#include <math.h>

enum {
    SHUFFLE_SEED = 1 /* Fixed, so that runs can be compared. */
};

struct schedule {
    GSequence *booked; /* Of turn_t, in order of time. NULL if turns are evenly spaced. */
    int64_t end_us;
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

schedule_t *schedule_new_empty(int64_t end_us)
{
    schedule_t *schedule = g_new0(schedule_t, 1);
    schedule->booked = g_sequence_new(g_free);
    schedule->end_us = end_us;
    return schedule;
}

static int compare_times(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    int64_t first = ((const turn_t *)a)->intended_us;
    int64_t second = ((const turn_t *)b)->intended_us;
    return (first > second) - (first < second);
}

void schedule_book(schedule_t *schedule, turn_t turn)
{
    if (turn.intended_us < schedule->end_us) {
        g_sequence_insert_sorted(schedule->booked, g_memdup2(&turn, sizeof(turn)), compare_times,
                                 NULL);
        schedule->turns++;
    }
}

static const turn_t *first_booked(const schedule_t *schedule)
{
    return g_sequence_get(g_sequence_get_begin_iter(schedule->booked));
}

void schedule_free(schedule_t *schedule)
{
    if (schedule != NULL && schedule->booked != NULL) {
        g_sequence_free(schedule->booked);
    }
    g_free(schedule);
}

uint64_t schedule_turns_left(const schedule_t *schedule)
{
    return schedule->turns - schedule->taken;
}

int64_t schedule_next_us(const schedule_t *schedule)
{
    if (schedule->booked != NULL) {
        return first_booked(schedule)->intended_us;
    }
    return schedule->start_us + llround((double)schedule->taken * schedule->gap_us);
}

bool schedule_take(schedule_t *schedule, int64_t now_us, turn_t *turn)
{
    if (schedule_turns_left(schedule) == 0 || schedule_next_us(schedule) > now_us) {
        return false;
    }
    if (schedule->booked != NULL) {
        *turn = *first_booked(schedule);
        g_sequence_remove(g_sequence_get_begin_iter(schedule->booked));
    } else {
        turn->player = schedule->order[schedule->taken % schedule->players];
        turn->intended_us = schedule_next_us(schedule);
    }
    schedule->taken++;
    return true;
}
