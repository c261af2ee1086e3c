/* `make bench`: runs each workload on each server in turn, round after round. Only ratios within
 * a round can be trusted, as a machine's speed drifts. */
#include "bench/chat.h"
#include "bench/figures.h"
#include "cli/commands.h"
#include "messages/errors.h"
#include "messages/mailbox.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>

#define CHAT_CPU_VS_FLOOR_MAX 1.8
#define CHAT_KIB_PER_PLAYER_MAX 16.0

enum {
    PLAYERS_PER_ROOM = 20,
    WARM_UP_S = 2,
    OPEN_FOLDERS_MAX = 16,
    JSON_DIGITS = 4,
};

enum {
    WARREN,
    FLOOR,
    PEER_COUNT
};

static const peer_t *const peers[PEER_COUNT] = {[WARREN] = &peer_warren, [FLOOR] = &peer_floor};

typedef struct {
    int players;
    int rounds;
    int seconds;
    char *output;
    char *programs;
    int server_core;
} bench_t;

static volatile sig_atomic_t interrupted;

static void on_signal(G_GNUC_UNUSED int number)
{
    interrupted = 1;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

static void show_log(const char *path)
{
    g_autofree char *log = NULL;
    if (g_file_get_contents(path, &log, NULL, NULL)) {
        fputs(log, stderr);
    }
}

static bool chat_with(const bench_t *bench, const peer_t *peer, chat_result_t *result,
                      GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("warren-bench-XXXXXX", error);
    if (folder == NULL) {
        return false;
    }
    g_autoptr(arena_t) arena = arena_new();
    venue_t venue = {.programs = bench->programs,
                     .folder = folder,
                     .log_path = arena_printf(arena, "%s/log", folder),
                     .core = bench->server_core,
                     .players = (uint32_t)bench->players,
                     .per_room = PLAYERS_PER_ROOM,
                     .arena = arena};
    const chat_plan_t plan = {WARM_UP_S, (uint32_t)bench->seconds, &interrupted};
    venue.process = peer->start(&venue, error);
    bool played = venue.process != NULL && chat_run(peer, &venue, &plan, result, error);
    process_free(venue.process);
    if (!played) {
        show_log(venue.log_path);
        g_prefix_error(error, "%s: ", peer->name);
    }
    nftw(folder, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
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
    for (int peer = 0; peer < PEER_COUNT; peer++) {
        add_chat_figure(figures, peers[peer], "cpu_us_per_event", results[peer].cpu_us_per_event);
        add_chat_figure(figures, peers[peer], "kib_per_player", results[peer].kib_per_player);
        add_chat_figure(figures, peers[peer], "p50_ms", results[peer].p50_ms);
        add_chat_figure(figures, peers[peer], "p99_ms", results[peer].p99_ms);
    }
    figures_limit(figures, "chat_cpu_vs_floor", CHAT_CPU_VS_FLOOR_MAX);
    figures_limit(figures, "chat_warren_kib_per_player", CHAT_KIB_PER_PLAYER_MAX);
    return true;
}

static bool write_json(const bench_t *bench, const figures_t *figures, GError **error)
{
    json_t *json = json_pack("{si si si si}", "players", bench->players, "per_room",
                             PLAYERS_PER_ROOM, "rounds", bench->rounds, "seconds", bench->seconds);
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
    for (int round = 0; round < bench->rounds; round++) {
        if (!run_chat_round(bench, round, figures, error)) {
            return false;
        }
    }
    printf(
        "\nChat: %d players, %d to a room, a %d-byte line a second each. Rounds: %d of %d s.\n\n",
        bench->players, PLAYERS_PER_ROOM, CHAT_LINE_BYTES, bench->rounds, bench->seconds);
    figures_print(figures);
    return bench->output == NULL || write_json(bench, figures, error);
}

static bool parse_options(bench_t *bench, int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"players", 0, 0, G_OPTION_ARG_INT, &bench->players, "A multiple of 20 (2000)", "N"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &bench->rounds, "Turns for each server (5)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &bench->seconds, "Measured in each turn (5)", "N"},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &bench->output, "Also write JSON here", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {.summary = "Measures Warren beside a bare epoll server.",
                           .options = entries};
    if (!command_parse(&usage, &argc, &argv)) {
        return false;
    }
    if (bench->players < 1 || bench->players % PLAYERS_PER_ROOM != 0) {
        command_misused("--players must be a positive multiple of %d", PLAYERS_PER_ROOM);
        return false;
    }
    if (bench->rounds < 1 || bench->seconds < 1) {
        command_misused("--rounds and --seconds must be at least 1");
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *programs = g_path_get_dirname(argv[0]);
    bench_t bench = {.players = 2000, .rounds = 5, .seconds = 5, .programs = programs};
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
    g_free(bench.output);
    return measured ? STATUS_OK : command_failed(error);
}
