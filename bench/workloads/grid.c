/* Rooms with floors: one full of rollers, and many with walkers. */
#include "bench/grid.h"

#include "bench/workload.h"
#include "messages/errors.h"

#include <stdio.h>

#define ROLLERS_COMMITS_PER_SECOND_MAX 1.0
#define TICKS_MISSED_PERCENT_MAX 0.1
#define TICKS_LATE_P99_MS_MAX 100.0

enum {
    ROLLERS_COUNT = 200,
    TICKS_WALKERS = 10,
    TICKS_ROLLERS = 20,
    TICKS_ROLLER_SPEED = 4,
    TICKS_ROOMS_MAX = 100000,
};

static int ticking_rooms = 1000;
static int measured_s = 30;

static const GOptionEntry options[] = {
    {"rooms", 0, 0, G_OPTION_ARG_INT, &ticking_rooms, "In ticks (1000)", "N"},
    {"grid-seconds", 0, 0, G_OPTION_ARG_INT, &measured_s, "Measured in rollers and ticks (30)",
     "N"},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(GError **error)
{
    if (measured_s < 1) {
        return FAIL(error, "--grid-seconds must be at least 1");
    }
    return (ticking_rooms >= 1 && ticking_rooms <= TICKS_ROOMS_MAX) ||
           FAIL(error, "--rooms must be from 1 to %d", TICKS_ROOMS_MAX);
}

static bool play(const bench_t *bench, uint32_t rooms, uint32_t per_room, grid_plan_t plan,
                 grid_result_t *result, GError **error)
{
    venue_t venue;
    if (!bench_open_venue(bench, rooms * per_room, per_room, &venue, error)) {
        return false;
    }
    plan.measured_s = (uint32_t)measured_s;
    plan.interrupted = bench->interrupted;
    bool played = grid_run(&venue, &plan, result, error);
    bench_close_venue(&venue, !played);
    return played;
}

static bool run_rollers(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                        GError **error)
{
    grid_result_t result;
    if (!play(bench, 1, 1, (grid_plan_t){.rollers = ROLLERS_COUNT}, &result, error)) {
        return false;
    }
    figures_add(figures, "rollers_commits_per_second", result.commits_per_second);
    figures_add(figures, "rollers_moves_per_tick", result.moves_per_tick);
    figures_add(figures, "rollers_cpu_percent", result.cpu_percent);
    figures_at_most(figures, "rollers_commits_per_second", ROLLERS_COMMITS_PER_SECOND_MAX);
    return true;
}

static void describe_rollers(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Rollers: %d in one room, all loaded, moving on every tick, for %d s.\n", ROLLERS_COUNT,
           measured_s);
}

static bool run_ticks(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    const grid_plan_t plan = {
        .rollers = TICKS_ROLLERS, .roller_speed = TICKS_ROLLER_SPEED, .players_walk = true};
    grid_result_t result;
    if (!play(bench, (uint32_t)ticking_rooms, TICKS_WALKERS, plan, &result, error)) {
        return false;
    }
    figures_add(figures, "ticks_missed_percent", result.missed_percent);
    figures_add(figures, "ticks_late_p50_ms", result.late_p50_ms);
    figures_add(figures, "ticks_late_p99_ms", result.late_p99_ms);
    figures_add(figures, "ticks_late_max_ms", result.late_max_ms);
    figures_add(figures, "ticks_moves_per_tick", result.moves_per_tick);
    figures_add(figures, "ticks_cpu_percent", result.cpu_percent);
    figures_add(figures, "ticks_commits_per_second", result.commits_per_second);
    figures_at_most(figures, "ticks_missed_percent", TICKS_MISSED_PERCENT_MAX);
    figures_at_most(figures, "ticks_late_p99_ms", TICKS_LATE_P99_MS_MAX);
    return true;
}

static void describe_ticks(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Ticks: %d rooms, each with %d walkers and %d loaded rollers, for %d s.\n",
           ticking_rooms, TICKS_WALKERS, TICKS_ROLLERS, measured_s);
}

const workload_t workload_rollers = {
    .name = "rollers", .rounds_max = 1, .run_round = run_rollers, .describe = describe_rollers};

const workload_t workload_ticks = {.name = "ticks",
                                   .options = options,
                                   .check_options = check_options,
                                   .rounds_max = 1,
                                   .run_round = run_ticks,
                                   .describe = describe_ticks};
