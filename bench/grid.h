/* The workloads of rooms with floors. Each room has a full ring of rollers, a box on every one, and
 * a lane for each of its players. */
#pragma once

#include "bench/peers.h"

#include <signal.h>

typedef struct {
    uint32_t rollers; /* In each room: an even number, from 4 to 256. */
    int roller_speed;
    bool players_walk; /* Up and down their lanes, without a pause. */
    uint32_t measured_s;
    const volatile sig_atomic_t *interrupted;
} grid_plan_t;

typedef struct {
    double commits_per_second;
    double cpu_percent;    /* Of one core. */
    double missed_percent; /* Of the `motion` events due: one for each player and tick. */
    double moves_per_tick;
    double late_p50_ms; /* From when a tick was due until a player had its event. */
    double late_p99_ms;
    double late_max_ms;
} grid_result_t;

/* Starts a server in the venue, and plays one round. */
bool grid_run(venue_t *venue, const grid_plan_t *plan, grid_result_t *result, GError **error);
