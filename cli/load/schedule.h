/* Who should send when. A turn's time is fixed in advance, so being late never thins the load. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct schedule schedule_t;

typedef struct {
    uint32_t player; /* From 0. */
    int64_t intended_us;
} turn_t;

/* Turns are evenly spaced, and go round the players in a shuffled order that repeats. `rate` is in
 * turns a second for each player. It and `players` are above 0. */
schedule_t *schedule_new(uint32_t players, double rate, int64_t start_us, int64_t duration_us);

/* It has only the turns that are booked, and none at or after `end_us`. */
schedule_t *schedule_new_empty(int64_t end_us);
void schedule_book(schedule_t *schedule, turn_t turn);

void schedule_free(schedule_t *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(schedule_t, schedule_free)

uint64_t schedule_turns_left(const schedule_t *schedule);

/* The time of the next turn, if any is left. */
int64_t schedule_next_us(const schedule_t *schedule);

/* Takes the next turn, if it is due. */
bool schedule_take(schedule_t *schedule, int64_t now_us, turn_t *turn);
