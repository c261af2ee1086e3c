/* `make bench`: runs each workload on each server in turn, round after round. Only ratios within
 * a round can be trusted, as a machine's speed drifts. */
#include "bench/chat.h"
#include "bench/figures.h"
#include "bench/grid.h"
#include "bench/move.h"
#include "cli/commands.h"
#include "cli/sandbox.h"
#include "messages/errors.h"
#include "messages/mailbox.h"

#include <locale.h>
#include <stdio.h>

#define CHAT_CPU_VS_FLOOR_MAX 1.8
#define CHAT_CPU_SCRIPTED_VS_PLAIN_MAX 1.1
#define CHAT_KIB_PER_PLAYER_MAX 16.0
#define ROLLERS_COMMITS_PER_SECOND_MAX 1.0
#define TICKS_MISSED_PERCENT_MAX 0.1
#define TICKS_LATE_P99_MS_MAX 100.0

enum {
    PLAYERS_PER_ROOM = 20,
    WARM_UP_S = 2,
    JSON_DIGITS = 4,
    ROLLERS_COUNT = 200,
    TICKS_WALKERS = 10,
    TICKS_ROLLERS = 20,
    TICKS_ROLLER_SPEED = 4,
    TICKS_ROOMS_MAX = 100000,
};

enum {
    WARREN,
    SCRIPTED,
    FLOOR,
    PEER_COUNT
};

static const peer_t *const peers[PEER_COUNT] = {
    [WARREN] = &peer_warren, [SCRIPTED] = &peer_scripted, [FLOOR] = &peer_floor};

typedef struct {
    int players;
    int rounds;
    int seconds;
    int rooms;
    int grid_seconds;
    char *only;
    char *output;
    char *programs;
    int server_core;
} bench_t;

static volatile sig_atomic_t interrupted;

static void on_signal(G_GNUC_UNUSED int number)
{
    interrupted = 1;
}

static void show_log(const char *path)
{
    g_autofree char *log = NULL;
    if (g_file_get_contents(path, &log, NULL, NULL)) {
        fputs(log, stderr);
    }
}

static bool open_venue(const bench_t *bench, uint32_t players, uint32_t per_room, venue_t *venue,
                       GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("warren-bench-XXXXXX", error);
    if (folder == NULL) {
        return false;
    }
    arena_t *arena = arena_new();
    *venue = (venue_t){.programs = bench->programs,
                       .folder = arena_strdup(arena, folder),
                       .log_path = arena_printf(arena, "%s/log", folder),
                       .core = bench->server_core,
                       .players = players,
                       .per_room = per_room,
                       .arena = arena};
    return true;
}

static void close_venue(venue_t *venue, bool has_failed)
{
    process_free(venue->process);
    if (has_failed) {
        show_log(venue->log_path);
    }
    sandbox_remove_folder(venue->folder);
    arena_free(venue->arena);
}

static chat_plan_t plan_chat(const bench_t *bench, uint32_t lines_per_second)
{
    return (chat_plan_t){.lines_per_second = lines_per_second,
                         .warm_up_s = WARM_UP_S,
                         .measured_s = (uint32_t)bench->seconds,
                         .interrupted = &interrupted};
}

static bool chat_with(const bench_t *bench, const peer_t *peer, chat_result_t *result,
                      GError **error)
{
    venue_t venue;
    if (!open_venue(bench, (uint32_t)bench->players, PLAYERS_PER_ROOM, &venue, error)) {
        return false;
    }
    const chat_plan_t plan = plan_chat(bench, 1);
    venue.process = peer->start(&venue, error);
    bool played = venue.process != NULL && chat_run(peer, &venue, &plan, result, error);
    close_venue(&venue, !played);
    if (!played) {
        g_prefix_error(error, "%s: ", peer->name);
    }
    return played;
}

static void add_chat_figure(figures_t *figures, const peer_t *peer, const char *name, double sample)
{
    g_autofree char *key = g_strdup_printf("chat_%s_%s", peer->name, name);
    figures_add(figures, key, sample);
}

static bool run_chat_round(const bench_t *bench, int round, figures_t *figures, GError **error)
{
    chat_result_t results[PEER_COUNT] = {0};
    for (int turn = 0; turn < PEER_COUNT; turn++) {
        int peer = (round + turn) % PEER_COUNT; /* Nobody always goes first. */
        if (!chat_with(bench, peers[peer], &results[peer], error)) {
            return false;
        }
        fprintf(stderr, "round %d of %d: chat on %s, %.2f us an event\n", round + 1, bench->rounds,
                peers[peer]->name, results[peer].cpu_us_per_event);
    }
    figures_add(figures, "chat_cpu_vs_floor",
                results[WARREN].cpu_us_per_event / results[FLOOR].cpu_us_per_event);
    figures_add(figures, "chat_cpu_scripted_vs_plain",
                results[SCRIPTED].cpu_us_per_event / results[WARREN].cpu_us_per_event);
    for (int peer = 0; peer < PEER_COUNT; peer++) {
        add_chat_figure(figures, peers[peer], "cpu_us_per_event", results[peer].cpu_us_per_event);
        add_chat_figure(figures, peers[peer], "kib_per_player", results[peer].kib_per_player);
        add_chat_figure(figures, peers[peer], "p50_ms", results[peer].p50_ms);
        add_chat_figure(figures, peers[peer], "p99_ms", results[peer].p99_ms);
    }
    figures_limit(figures, "chat_cpu_vs_floor", CHAT_CPU_VS_FLOOR_MAX);
    figures_limit(figures, "chat_cpu_scripted_vs_plain", CHAT_CPU_SCRIPTED_VS_PLAIN_MAX);
    figures_limit(figures, "chat_warren_kib_per_player", CHAT_KIB_PER_PLAYER_MAX);
    return true;
}

static void describe_chat(const bench_t *bench)
{
    printf("Chat: %d players, %d to a room, a %d-byte line a second each.\n", bench->players,
           PLAYERS_PER_ROOM, CHAT_LINE_BYTES);
}

static bool run_move_round(const bench_t *bench, int round, figures_t *figures, GError **error)
{
    venue_t venue;
    if (!open_venue(bench, MOVE_PLAYERS, MOVE_PLAYERS, &venue, error)) {
        return false;
    }
    const chat_plan_t plan = plan_chat(bench, MOVE_LINES_PER_SECOND);
    uint32_t moves = move_run(&venue, &plan, figures, error);
    close_venue(&venue, moves == 0);
    if (moves == 0) {
        g_prefix_error(error, "move: ");
        return false;
    }
    fprintf(stderr, "round %d of %d: %u moves\n", round + 1, bench->rounds, moves);
    return true;
}

static void describe_move(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Move: %d players in one room of a cluster, %d lines a second each.\n", MOVE_PLAYERS,
           MOVE_LINES_PER_SECOND);
}

static bool play_grid(const bench_t *bench, uint32_t rooms, uint32_t per_room, grid_plan_t plan,
                      grid_result_t *result, GError **error)
{
    venue_t venue;
    if (!open_venue(bench, rooms * per_room, per_room, &venue, error)) {
        return false;
    }
    plan.measured_s = (uint32_t)bench->grid_seconds;
    plan.interrupted = &interrupted;
    fprintf(stderr, "%u x %u rollers, for %u s\n", rooms, plan.rollers, plan.measured_s);
    bool played = grid_run(&venue, &plan, result, error);
    close_venue(&venue, !played);
    return played;
}

static bool run_rollers(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                        GError **error)
{
    grid_result_t result;
    if (!play_grid(bench, 1, 1, (grid_plan_t){.rollers = ROLLERS_COUNT}, &result, error)) {
        g_prefix_error(error, "rollers: ");
        return false;
    }
    figures_add(figures, "rollers_commits_per_second", result.commits_per_second);
    figures_add(figures, "rollers_moves_per_tick", result.moves_per_tick);
    figures_add(figures, "rollers_cpu_percent", result.cpu_percent);
    figures_limit(figures, "rollers_commits_per_second", ROLLERS_COMMITS_PER_SECOND_MAX);
    return true;
}

static void describe_rollers(const bench_t *bench)
{
    printf("Rollers: %d in one room, all loaded, moving on every tick; once, for %d s.\n",
           ROLLERS_COUNT, bench->grid_seconds);
}

static bool run_ticks(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    const grid_plan_t plan = {
        .rollers = TICKS_ROLLERS, .roller_speed = TICKS_ROLLER_SPEED, .players_walk = true};
    grid_result_t result;
    if (!play_grid(bench, (uint32_t)bench->rooms, TICKS_WALKERS, plan, &result, error)) {
        g_prefix_error(error, "ticks: ");
        return false;
    }
    figures_add(figures, "ticks_missed_percent", result.missed_percent);
    figures_add(figures, "ticks_late_p50_ms", result.late_p50_ms);
    figures_add(figures, "ticks_late_p99_ms", result.late_p99_ms);
    figures_add(figures, "ticks_late_max_ms", result.late_max_ms);
    figures_add(figures, "ticks_moves_per_tick", result.moves_per_tick);
    figures_add(figures, "ticks_cpu_percent", result.cpu_percent);
    figures_add(figures, "ticks_commits_per_second", result.commits_per_second);
    figures_limit(figures, "ticks_missed_percent", TICKS_MISSED_PERCENT_MAX);
    figures_limit(figures, "ticks_late_p99_ms", TICKS_LATE_P99_MS_MAX);
    return true;
}

static void describe_ticks(const bench_t *bench)
{
    printf("Ticks: %d rooms, each with %d walkers and %d loaded rollers; once, for %d s.\n",
           bench->rooms, TICKS_WALKERS, TICKS_ROLLERS, bench->grid_seconds);
}

typedef struct {
    const char *name;
    bool (*run_round)(const bench_t *bench, int round, figures_t *figures, GError **error);
    void (*describe)(const bench_t *bench);
    bool runs_once;
} workload_t;

static const workload_t workloads[] = {
    {"chat", run_chat_round, describe_chat, .runs_once = false},
    {"move", run_move_round, describe_move, .runs_once = false},
    {"rollers", run_rollers, describe_rollers, .runs_once = true},
    {"ticks", run_ticks, describe_ticks, .runs_once = true},
    {0},
};

/* The first workload from `workload` on that is to be run, or NULL. */
static const workload_t *next_chosen(const bench_t *bench, const workload_t *workload)
{
    for (; workload->name != NULL; workload++) {
        if (bench->only == NULL || g_ascii_strcasecmp(bench->only, workload->name) == 0) {
            return workload;
        }
    }
    return NULL;
}

static bool write_json(const bench_t *bench, const figures_t *figures, GError **error)
{
    json_t *json = json_pack("{si si si si si si}", "players", bench->players, "per_room",
                             PLAYERS_PER_ROOM, "rounds", bench->rounds, "seconds", bench->seconds,
                             "rooms", bench->rooms, "grid_seconds", bench->grid_seconds);
    figures_put_json(figures, json);
    int status =
        json_dump_file(json, bench->output, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS));
    json_decref(json);
    return status == 0 || FAIL(error, "cannot write %s: %s", bench->output, g_strerror(errno));
}

static bool run(bench_t *bench, GError **error)
{
    if (!process_split_cores(&bench->server_core, error)) {
        return false;
    }
    g_autoptr(figures_t) figures = figures_new();
    const workload_t *first = next_chosen(bench, workloads);
    for (const workload_t *each = first; each != NULL; each = next_chosen(bench, each + 1)) {
        for (int round = 0; round < (each->runs_once ? 1 : bench->rounds); round++) {
            if (!each->run_round(bench, round, figures, error)) {
                return false;
            }
        }
    }
    putchar('\n');
    bool has_rounds = false;
    for (const workload_t *each = first; each != NULL; each = next_chosen(bench, each + 1)) {
        each->describe(bench);
        has_rounds = has_rounds || !each->runs_once;
    }
    if (has_rounds) {
        printf("Rounds of chat and move: %d of %d s.\n", bench->rounds, bench->seconds);
    }
    putchar('\n');
    figures_print(figures);
    return bench->output == NULL || write_json(bench, figures, error);
}

static bool parse_options(bench_t *bench, int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"only", 0, 0, G_OPTION_ARG_STRING, &bench->only,
         "One workload: chat, move, rollers or ticks", "NAME"},
        {"players", 0, 0, G_OPTION_ARG_INT, &bench->players, "In chat; a multiple of 20 (2000)",
         "N"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &bench->rounds, "Turns for each server (5)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &bench->seconds, "Measured in each turn (5)", "N"},
        {"rooms", 0, 0, G_OPTION_ARG_INT, &bench->rooms, "In ticks (1000)", "N"},
        {"grid-seconds", 0, 0, G_OPTION_ARG_INT, &bench->grid_seconds,
         "Measured in rollers and ticks (60)", "N"},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &bench->output, "Also write JSON here", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .summary = "Measures chat beside a bare epoll server, a live move, rollers and ticks.",
        .options = entries};
    if (!command_parse(&usage, &argc, &argv)) {
        return false;
    }
    if (next_chosen(bench, workloads) == NULL) {
        command_misused("there is no workload '%s'", bench->only);
        return false;
    }
    if (bench->players < 1 || bench->players % PLAYERS_PER_ROOM != 0) {
        command_misused("--players must be a positive multiple of %d", PLAYERS_PER_ROOM);
        return false;
    }
    if (bench->rounds < 1 || bench->seconds < 1 || bench->grid_seconds < 1) {
        command_misused("--rounds, --seconds and --grid-seconds must be at least 1");
        return false;
    }
    if (bench->rooms < 1 || bench->rooms > TICKS_ROOMS_MAX) {
        command_misused("--rooms must be from 1 to %d", TICKS_ROOMS_MAX);
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *programs = g_path_get_dirname(argv[0]);
    bench_t bench = {.players = 2000,
                     .rounds = 5,
                     .seconds = 5,
                     .rooms = 1000,
                     .grid_seconds = 60,
                     .programs = programs};
    if (!parse_options(&bench, argc, argv)) {
        return STATUS_USAGE;
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    command_raise_file_limit();

    g_autoptr(GError) error = NULL;
    bus_start_up();
    bool measured = run(&bench, &error);
    bus_shut_down();
    g_free(bench.only);
    g_free(bench.output);
    return measured ? STATUS_OK : command_failed(error);
}
