/* The most players that each server holds in chat, with every line delivered and a p99 of 100 ms.
 *
 * Players are added to a running server for as long as steps hold. A step that fails leaves a
 * backlog, so the next one gets a new server. */
#include "bench/chat.h"
#include "bench/workload.h"
#include "cli/load/ramp.h"
#include "messages/errors.h"

#include <stdio.h>
#include <sys/resource.h>

#define P99_MS_MAX 100.0
#define NEAR_MISS_MS_MAX 120.0
#define VS_COLYSEUS_MIN 2.0
#define OUTCLASSED_SHARE 0.8

enum {
    PLAYERS_MAX = 28000, /* Linux has 28,232 local ports by default. */
    SPARE_FILES = 200,
    NEW_SERVER_WARM_UP_S = 3,
    WARM_UP_S = 1,
    GRACE_MS = 1000,
    TRIES_MAX = 2,
    NAP_US = 500,
    ROUNDS_MAX = 3,
};

typedef struct {
    const peer_t *peer;
    bool only_if_named;
    uint32_t last_rooms; /* What it held in the round before, or 0. */
} entrant_t;

enum {
    WARREN,
    BROADCAST,
    PATCHES,
    GATHERED,
    ENTRANT_COUNT
};

static entrant_t entrants[ENTRANT_COUNT] = {
    [WARREN] = {.peer = &peer_warren},
    [BROADCAST] = {.peer = &peer_colyseus},
    [PATCHES] = {.peer = &peer_patches},
    [GATHERED] = {.peer = &peer_gathered, .only_if_named = true},
};

/* One entrant's search in one round. The ramp counts rooms. */
typedef struct {
    const bench_t *bench;
    const peer_t *peer;
    ramp_t ramp;
    int steps;
    chat_result_t best; /* Of the largest step that held. */
} search_t;

static int first_players = 5000;
static int steps_max = 0;
static int step_s = 2;

static const GOptionEntry options[] = {
    {"capacity-from", 0, 0, G_OPTION_ARG_INT, &first_players, "Players in the first step (5000)",
     "N"},
    {"capacity-steps", 0, 0, G_OPTION_ARG_INT, &steps_max, "End each search after so many", "N"},
    {"capacity-seconds", 0, 0, G_OPTION_ARG_INT, &step_s, "Measured in each step (2)", "N"},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(GError **error)
{
    if (first_players < CHAT_PER_ROOM) {
        return FAIL(error, "--capacity-from must be at least %d", CHAT_PER_ROOM);
    }
    return (steps_max >= 0 && step_s >= 1) ||
           FAIL(error, "--capacity-steps and --capacity-seconds must be at least 1");
}

static uint32_t most_rooms(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t usable = CLAMP(files.rlim_cur, SPARE_FILES + CHAT_PER_ROOM, SPARE_FILES + PLAYERS_MAX);
    return (uint32_t)(usable - SPARE_FILES) / CHAT_PER_ROOM;
}

static bool is_over(const search_t *search)
{
    return ramp_next(&search->ramp) == 0 || (steps_max > 0 && search->steps == steps_max);
}

static ramp_step_t record_step(search_t *search, const chat_result_t *result)
{
    const ramp_sample_t sample = {.answers = result->events,
                                  .errors = result->undelivered,
                                  .p99_ms = result->p99_ms,
                                  .generator_cpu_percent = result->generator_cpu_percent,
                                  .generator_late_p99_ms = result->generator_late_p99_ms};
    ramp_step_t step = ramp_record(&search->ramp, &sample);
    search->steps++;
    if (step == RAMP_STEP_HELD) {
        search->best = *result;
    }
    return step;
}

static void show_step(const peer_t *peer, uint32_t players, const chat_result_t *result)
{
    fprintf(stderr,
            "  %s, %u players: p50 %.0f ms, p99 %.0f ms%s; server %.0f%%, generator %.0f%% and "
            "%.1f ms late\n",
            peer->name, players, result->p50_ms, result->p99_ms,
            result->undelivered > 0 ? ", not all delivered" : "", result->server_cpu_percent,
            result->generator_cpu_percent, result->generator_late_p99_ms);
}

/* One stall of the whole machine is enough for that. */
static bool is_near_miss(const chat_result_t *result)
{
    return result->undelivered == 0 && result->p99_ms > P99_MS_MAX &&
           result->p99_ms - 2 * result->generator_late_p99_ms <= NEAR_MISS_MS_MAX;
}

/* A near miss gets a second try. */
static bool play_step(const search_t *search, chat_t *chat, uint32_t players, chat_plan_t plan,
                      chat_result_t *result, GError **error)
{
    for (int try = 0; try < TRIES_MAX; try++, plan.warm_up_s = WARM_UP_S) {
        if (!chat_play(chat, players, &plan, result, error)) {
            return false;
        }
        show_step(search->peer, players, result);
        if (!is_near_miss(result)) {
            break;
        }
    }
    return true;
}

/* Until a step fails, or the search is over. */
static bool climb(search_t *search, venue_t *venue, GError **error)
{
    venue->process = search->peer->start(venue, error);
    g_autoptr(chat_t) chat = venue->process != NULL ? chat_new(search->peer, venue, error) : NULL;
    if (chat == NULL) {
        return false;
    }
    chat_plan_t plan = {.lines_per_second = 1,
                        .warm_up_s = NEW_SERVER_WARM_UP_S,
                        .measured_s = (uint32_t)step_s,
                        .grace_ms = GRACE_MS,
                        .nap_us = NAP_US,
                        .interrupted = search->bench->interrupted};
    for (bool held = true; held && !is_over(search); plan.warm_up_s = WARM_UP_S) {
        uint32_t players = ramp_next(&search->ramp) * CHAT_PER_ROOM;
        chat_result_t result;
        if (!play_step(search, chat, players, plan, &result, error)) {
            g_prefix_error(error, "with %u players: ", players);
            return false;
        }
        held = record_step(search, &result) == RAMP_STEP_HELD;
    }
    return true;
}

static bool run_search(search_t *search, GError **error)
{
    while (!is_over(search)) {
        const ramp_t *ramp = &search->ramp;
        uint32_t rooms = ramp->failed > 0 ? ramp->failed : ramp->ceiling;
        venue_t venue;
        if (!bench_open_venue(search->bench, rooms * CHAT_PER_ROOM, CHAT_PER_ROOM, &venue, error)) {
            return false;
        }
        bool climbed = climb(search, &venue, error);
        bench_close_venue(&venue, !climbed);
        if (!climbed) {
            return false;
        }
    }
    return true;
}

static ramp_t plan_ramp(const entrant_t *entrant)
{
    ramp_t ramp = {.ceiling = most_rooms(), .max_p99_ms = P99_MS_MAX};
    if (entrant->last_rooms > 0) {
        ramp.first = entrant->last_rooms;
        ramp.stride = ramp.first * RAMP_PRECISION_PERCENT / (100 + RAMP_PRECISION_PERCENT);
    } else {
        ramp.first = (uint32_t)first_players / CHAT_PER_ROOM;
        ramp.stride = ramp.first;
    }
    return ramp;
}

static void add_figure(figures_t *figures, const peer_t *peer, const char *name, double sample)
{
    g_autofree char *key = g_strdup_printf("capacity_%s_%s", peer->name, name);
    figures_add(figures, key, sample);
}

static bool was_cut_short(const search_t *search)
{
    return ramp_limit(&search->ramp) != RAMP_LIMIT_SERVER;
}

static void add_figures(figures_t *figures, const search_t *search)
{
    const peer_t *peer = search->peer;
    add_figure(figures, peer, "players", search->ramp.held * CHAT_PER_ROOM);
    add_figure(figures, peer, "p99_ms", search->best.p99_ms);
    add_figure(figures, peer, "cpu_percent", search->best.server_cpu_percent);
    add_figure(figures, peer, "generator_cpu_percent", search->best.generator_cpu_percent);
    add_figure(figures, peer, "generator_limited", was_cut_short(search));
}

/* A Warren that the generator held back only lowers the ratio, but such a Colyseus raises it. */
static void compare(const search_t *searches, figures_t *figures)
{
    const search_t *rival = &searches[PATCHES];
    if (searches[BROADCAST].ramp.held > rival->ramp.held) {
        rival = &searches[BROADCAST];
    }
    if (rival->ramp.held == 0) {
        return;
    }
    figures_add(figures, "capacity_vs_colyseus",
                (double)searches[WARREN].ramp.held / rival->ramp.held);
    figures_at_least(figures, "capacity_vs_colyseus", VS_COLYSEUS_MIN);
    figures_add(figures, "capacity_rival_generator_limited", was_cut_short(rival));
    figures_at_most(figures, "capacity_rival_generator_limited", 0);
    figures_require(figures, "capacity_vs_colyseus", "capacity_rival_generator_limited");
}

/* A mode of Colyseus that is far behind the other is measured only once. */
static bool is_outclassed(int index)
{
    uint32_t best = MAX(entrants[BROADCAST].last_rooms, entrants[PATCHES].last_rooms);
    uint32_t own = entrants[index].last_rooms;
    return (index == BROADCAST || index == PATCHES) && own > 0 && own < best * OUTCLASSED_SHARE;
}

static bool takes_part(const bench_t *bench, int index)
{
    const entrant_t *entrant = &entrants[index];
    return bench_wants_peer(bench, entrant->peer->name) && !is_outclassed(index) &&
           (bench->peers != NULL || !entrant->only_if_named);
}

static bool run_round(const bench_t *bench, int round, figures_t *figures, GError **error)
{
    search_t searches[ENTRANT_COUNT] = {0};
    for (int turn = 0; turn < ENTRANT_COUNT; turn++) {
        int index = (round + turn) % ENTRANT_COUNT;
        if (!takes_part(bench, index)) {
            continue;
        }
        entrant_t *entrant = &entrants[index];
        search_t *search = &searches[index];
        *search = (search_t){.bench = bench, .peer = entrant->peer, .ramp = plan_ramp(entrant)};
        if (!run_search(search, error)) {
            g_prefix_error(error, "%s: ", entrant->peer->name);
            return false;
        }
        entrant->last_rooms = search->ramp.held;
        add_figures(figures, search);
    }
    compare(searches, figures);
    return true;
}

static void describe(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Capacity: the most players in chat at a p99 of %.0f ms, up to %u, in steps of %d s.\n",
           P99_MS_MAX, most_rooms() * CHAT_PER_ROOM, step_s);
}

const workload_t workload_capacity = {.name = "capacity",
                                      .options = options,
                                      .check_options = check_options,
                                      .rounds_max = ROUNDS_MAX,
                                      .run_round = run_round,
                                      .describe = describe};
