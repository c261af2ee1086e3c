/* Twice the chat that Warren can hold: its memory, its admin commands, and its recovery.
 *
 * Each player says twice as much, since twice the players need more ports than a machine has. */
#include "bench/chat.h"
#include "bench/sentry.h"
#include "bench/workload.h"
#include "messages/errors.h"

#include <stdio.h>

#define CAPACITY_KEY "capacity_warren_players"
#define LATE_GROWTH_PERCENT_MAX 10.0
#define ANSWER_MS_MAX 1000.0
#define NORMAL_P99_FACTOR 1.5 /* Of the p99 before the overload, plus the margin. */
#define NORMAL_P99_MARGIN_MS 5.0

enum {
    CALM_SPELLS_MAX = 20,
    MIB = 1024 * 1024,
};

typedef struct {
    const bench_t *bench;
    venue_t *venue;
    chat_t *chat;
    figures_t *figures;
} storm_t;

static int given_players;
static int factor = 2;
static int load_s = 21;

static const GOptionEntry options[] = {
    {"overload-players", 0, 0, G_OPTION_ARG_INT, &given_players, "The capacity (as found)", "N"},
    {"overload-factor", 0, 0, G_OPTION_ARG_INT, &factor, "Lines a second for each (2)", "N"},
    {"overload-seconds", 0, 0, G_OPTION_ARG_INT, &load_s, "How long it lasts (21)", "N"},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(GError **error)
{
    if (given_players < 0 || given_players % CHAT_PER_ROOM != 0) {
        return FAIL(error, "--overload-players must be a multiple of %d", CHAT_PER_ROOM);
    }
    return (factor >= 1 && load_s >= 1) ||
           FAIL(error, "--overload-factor and --overload-seconds must be at least 1");
}

/* 0 after a failure, and if Warren held nobody. */
static uint32_t find_capacity(const bench_t *bench, GError **error)
{
    if (given_players > 0) {
        return (uint32_t)given_players;
    }
    if (figures_has(bench->earlier, CAPACITY_KEY)) {
        return (uint32_t)figures_median(bench->earlier, CAPACITY_KEY);
    }
    char *nobody[] = {NULL};
    bench_t alone = *bench;
    alone.peers = nobody;
    g_autoptr(figures_t) found = figures_new();
    bool is_found = workload_capacity.run_round(&alone, 0, found, error);
    return is_found ? (uint32_t)figures_median(found, CAPACITY_KEY) : 0;
}

/* Half of the capacity. */
static bool play_calmly(const storm_t *storm, uint32_t warm_up_s, double *p99_ms, GError **error)
{
    const chat_plan_t plan = {.lines_per_second = 1,
                              .warm_up_s = warm_up_s,
                              .measured_s = 1,
                              .interrupted = storm->bench->interrupted};
    uint32_t rooms = (storm->venue->players / CHAT_PER_ROOM + 1) / 2;
    chat_result_t result = {0};
    bool has_played = chat_play(storm->chat, rooms * CHAT_PER_ROOM, &plan, &result, error);
    *p99_ms = result.p99_ms;
    return has_played;
}

static void add_figures(figures_t *figures, const chat_result_t *result, const sentry_log_t *log)
{
    figures_add(figures, "overload_p99_ms", result->p99_ms);
    figures_add(figures, "overload_cpu_percent", result->server_cpu_percent);
    figures_add(figures, "overload_generator_cpu_percent", result->generator_cpu_percent);
    figures_add(figures, "overload_peak_mib", (double)log->peak_bytes / MIB);
    figures_add(figures, "overload_late_growth_percent",
                100 * ((double)log->peak_bytes / (double)MAX(log->early_peak_bytes, 1) - 1));
    figures_at_most(figures, "overload_late_growth_percent", LATE_GROWTH_PERCENT_MAX);
    figures_add(figures, "overload_slowest_admin_ms", log->slowest_answer_ms);
    figures_at_most(figures, "overload_slowest_admin_ms", ANSWER_MS_MAX);
    figures_add(figures, "overload_partial_admin_answers", log->partial_answers);
    figures_at_most(figures, "overload_partial_admin_answers", 0);
}

/* Returns once every line has been delivered, however long after `end_us`. */
static bool overload(const storm_t *storm, int64_t end_us, GError **error)
{
    int64_t last_third_us = end_us - load_s * G_TIME_SPAN_SECOND / 3;
    sentry_t *sentry = sentry_post(storm->venue, last_third_us, error);
    if (sentry == NULL) {
        return false;
    }
    const chat_plan_t plan = {.lines_per_second = (uint32_t)factor,
                              .measured_s = (uint32_t)load_s,
                              .interrupted = storm->bench->interrupted};
    chat_result_t result;
    bool has_played = chat_play(storm->chat, storm->venue->players, &plan, &result, error);
    sentry_log_t log;
    if (!sentry_relieve(sentry, &log, has_played ? error : NULL) || !has_played) {
        return false;
    }
    add_figures(storm->figures, &result, &log);
    return true;
}

static bool recover(const storm_t *storm, int64_t end_us, double before_ms, GError **error)
{
    for (int spell = 0; spell < CALM_SPELLS_MAX; spell++) {
        double waited_s = (double)(g_get_monotonic_time() - end_us) / G_TIME_SPAN_SECOND;
        double p99_ms = 0;
        if (!play_calmly(storm, 0, &p99_ms, error)) {
            return false;
        }
        if (p99_ms <= before_ms * NORMAL_P99_FACTOR + NORMAL_P99_MARGIN_MS) {
            figures_add(storm->figures, "overload_recovery_s", waited_s);
            figures_add(storm->figures, "overload_after_p99_ms", p99_ms);
            return true;
        }
    }
    return FAIL(error, "p99 did not return to its %.0f ms", before_ms);
}

static bool weather(const storm_t *storm, GError **error)
{
    const venue_t *venue = storm->venue;
    double before_ms = 0;
    if (!chat_seat(storm->chat, venue->players, storm->bench->interrupted, error) ||
        !play_calmly(storm, CHAT_WARM_UP_S, &before_ms, error)) {
        return false;
    }
    figures_add(storm->figures, "overload_players", venue->players);
    figures_add(storm->figures, "overload_before_p99_ms", before_ms);
    figures_add(storm->figures, "overload_before_mib",
                (double)process_resident_bytes(venue->process) / MIB);
    int64_t end_us = g_get_monotonic_time() + load_s * G_TIME_SPAN_SECOND;
    return overload(storm, end_us, error) && recover(storm, end_us, before_ms, error);
}

static bool run_in(const bench_t *bench, venue_t *venue, figures_t *figures, GError **error)
{
    venue->process = peer_warren.start(venue, error);
    g_autoptr(chat_t) chat = venue->process != NULL ? chat_new(&peer_warren, venue, error) : NULL;
    return chat != NULL && weather(&(storm_t){bench, venue, chat, figures}, error);
}

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    uint32_t players = find_capacity(bench, error) / CHAT_PER_ROOM * CHAT_PER_ROOM;
    if (players == 0) {
        return *error == NULL &&
               FAIL(error, "Warren held no players, so there is nothing to double");
    }
    venue_t venue;
    if (!bench_open_venue(bench, players, CHAT_PER_ROOM, &venue, error)) {
        return false;
    }
    bool has_run = run_in(bench, &venue, figures, error) && peer_warren_audit(&venue, error);
    bench_close_venue(&venue, !has_run);
    return has_run;
}

static void describe(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Overload: as many players as Warren holds, each saying %d lines a second, for %d s.\n",
           factor, load_s);
}

const workload_t workload_overload = {.name = "overload",
                                      .options = options,
                                      .check_options = check_options,
                                      .rounds_max = 1,
                                      .run_round = run_round,
                                      .describe = describe};
