/* What a delivered line costs each server, at a load that all of them bear. */
#include "bench/chat.h"

#include "bench/workload.h"
#include "messages/errors.h"

#include <stdio.h>

#define CPU_VS_FLOOR_MAX 1.4
#define CPU_VS_COLYSEUS_MAX 0.75
#define MEMORY_VS_COLYSEUS_MAX 0.45
#define P50_MS_MAX 5.0
#define CPU_SCRIPTED_VS_PLAIN_MAX 1.1

enum {
    WARM_UP_S = 3 /* Node takes that long to compile its hot code. */
};

enum {
    WARREN,
    SCRIPTED,
    FLOOR,
    GATHERED,
    COLYSEUS,
    PATCHES,
    LEAN,
    PEER_COUNT
};

static const peer_t *const peers[PEER_COUNT] = {
    [WARREN] = &peer_warren,     [SCRIPTED] = &peer_scripted, [FLOOR] = &peer_floor,
    [GATHERED] = &peer_gathered, [COLYSEUS] = &peer_colyseus, [PATCHES] = &peer_patches,
    [LEAN] = &peer_lean,
};

static int players = 2000;

static const GOptionEntry options[] = {
    {"players", 0, 0, G_OPTION_ARG_INT, &players, "In chat; a multiple of 20 (2000)", "N"},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(GError **error)
{
    return (players > 0 && players % CHAT_PER_ROOM == 0) ||
           FAIL(error, "--players must be a positive multiple of %d", CHAT_PER_ROOM);
}

static bool chat_with(const bench_t *bench, const peer_t *peer, chat_result_t *result,
                      GError **error)
{
    venue_t venue;
    if (!bench_open_venue(bench, (uint32_t)players, CHAT_PER_ROOM, &venue, error)) {
        return false;
    }
    const chat_plan_t plan = {.lines_per_second = 1,
                              .warm_up_s = WARM_UP_S,
                              .measured_s = (uint32_t)bench->seconds,
                              .interrupted = bench->interrupted};
    venue.process = peer->start(&venue, error);
    bool played = venue.process != NULL && chat_run(peer, &venue, &plan, result, error);
    bench_close_venue(&venue, !played);
    if (!played) {
        g_prefix_error(error, "%s: ", peer->name);
    }
    return played;
}

static void add_figure(figures_t *figures, const peer_t *peer, const char *name, double sample)
{
    g_autofree char *key = g_strdup_printf("chat_%s_%s", peer->name, name);
    figures_add(figures, key, sample);
}

static void compare(const bench_t *bench, const chat_result_t *results, figures_t *figures)
{
    const chat_result_t *warren = &results[WARREN];
    if (bench_wants_peer(bench, peer_floor.name)) {
        figures_add(figures, "chat_cpu_vs_floor",
                    warren->cpu_us_per_event / results[FLOOR].cpu_us_per_event);
        figures_at_most(figures, "chat_cpu_vs_floor", CPU_VS_FLOOR_MAX);
        figures_require(figures, "chat_cpu_vs_floor", "chat_warren_p50_ms");
    }
    if (bench_wants_peer(bench, peer_colyseus.name)) {
        figures_add(figures, "chat_cpu_vs_colyseus",
                    warren->cpu_us_per_event / results[COLYSEUS].cpu_us_per_event);
        figures_at_most(figures, "chat_cpu_vs_colyseus", CPU_VS_COLYSEUS_MAX);
    }
    if (bench_wants_peer(bench, peer_lean.name)) {
        figures_add(figures, "memory_vs_colyseus",
                    warren->kib_per_player / results[LEAN].kib_per_player);
        figures_at_most(figures, "memory_vs_colyseus", MEMORY_VS_COLYSEUS_MAX);
    }
    if (bench_wants_peer(bench, peer_scripted.name)) {
        figures_add(figures, "chat_cpu_scripted_vs_plain",
                    results[SCRIPTED].cpu_us_per_event / warren->cpu_us_per_event);
        figures_at_most(figures, "chat_cpu_scripted_vs_plain", CPU_SCRIPTED_VS_PLAIN_MAX);
    }
}

static bool run_round(const bench_t *bench, int round, figures_t *figures, GError **error)
{
    chat_result_t results[PEER_COUNT] = {0};
    for (int turn = 0; turn < PEER_COUNT; turn++) {
        int index = (round + turn) % PEER_COUNT; /* Nobody always goes first. */
        const peer_t *peer = peers[index];
        chat_result_t *result = &results[index];
        if (!bench_wants_peer(bench, peer->name)) {
            continue;
        }
        if (!chat_with(bench, peer, result, error)) {
            return false;
        }
        fprintf(stderr, "  %s: %.2f us an event\n", peer->name, result->cpu_us_per_event);
        add_figure(figures, peer, "cpu_us_per_event", result->cpu_us_per_event);
        add_figure(figures, peer, "kib_per_player", result->kib_per_player);
        add_figure(figures, peer, "p50_ms", result->p50_ms);
        add_figure(figures, peer, "p99_ms", result->p99_ms);
        add_figure(figures, peer, "generator_cpu_percent", result->generator_cpu_percent);
    }
    compare(bench, results, figures);
    figures_at_most(figures, "chat_warren_p50_ms", P50_MS_MAX);
    return true;
}

static void describe(const bench_t *bench)
{
    printf("Chat: %d players, %d to a room, a %d-byte line a second each, for %d s.\n", players,
           CHAT_PER_ROOM, CHAT_LINE_BYTES, bench->seconds);
}

const workload_t workload_chat = {.name = "chat",
                                  .options = options,
                                  .check_options = check_options,
                                  .run_round = run_round,
                                  .describe = describe};
