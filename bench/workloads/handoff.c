/* How many players a second cross between shards, and how long one takes on an idle cluster. */
#include "bench/cluster.h"
#include "bench/durable.h"
#include "messages/address.h"

#include <stdio.h>
#include <string.h>

#define RATIO_MIN 0.5
#define IDLE_P99_MS_MAX 5.0
#define IDLE_P99_COMMITS_MAX 10.0

enum {
    ROUNDS_MAX = 3,
    WARM_UP_ACTIONS = 20,
    IDLE_PLAYERS = 20, /* They take turns, and so keep within the limit on commands. */
    IDLE_PAUSE_MS = 4,
    IDLE_WARM_UP_ACTIONS = 12, /* Until then the write-ahead logs grow, and sync more slowly. */
    MS_PER_S = 1000,
};

static const char *far_room(const venue_t *venue, uint32_t player)
{
    return arena_printf(venue->arena, "far-%u", player);
}

static const char *world(const venue_t *venue)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "world: {name: Benchmark, start: %s}\n"
                    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\nrooms:\n",
                    peer_warren_room(venue, 0));
    for (uint32_t player = 0; player < venue->players; player++) {
        const char *near = peer_warren_room(venue, player);
        const char *far = far_room(venue, player);
        g_string_append_printf(text,
                               "  - {id: %s, zone: near, exits: [{direction: east, to: %s}]}\n"
                               "  - {id: %s, zone: far, exits: [{direction: west, to: %s}]}\n",
                               near, far, far, near);
    }
    return arena_strdup(venue->arena, text->str);
}

static bool add_arrivals(store_t *store, const char *room, const char *from, uint64_t *count,
                         GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autofree char *address = address_of_room(room);
    g_autofree char *sender = address_of_room(from);
    const Warren__Rows *rows = store_load(store, address, arena, error);
    for (size_t i = 0; rows != NULL && i < rows->n_channels; i++) {
        *count += strcmp(rows->channels[i]->peer, sender) == 0 ? rows->channels[i]->received : 0;
    }
    return rows != NULL;
}

static bool count_stored(const venue_t *venue, store_t *const *stores, uint32_t player,
                         uint64_t *count, GError **error)
{
    const char *near = peer_warren_room(venue, player);
    const char *far = far_room(venue, player);
    return add_arrivals(stores[0], near, far, count, error) &&
           add_arrivals(stores[1], far, near, count, error);
}

static bool cross_idle_cluster(const bench_t *bench, venue_t *venue, drill_result_t *result,
                               GError **error)
{
    static const drill_plan_t plan = {.lines = {"east", "west"},
                                      .pause_ms = IDLE_PAUSE_MS,
                                      .warm_up_actions = IDLE_WARM_UP_ACTIONS};
    g_auto(cluster_t) cluster = {0};
    venue->world = world(venue);
    if (!cluster_start(&cluster, venue, error)) {
        return false;
    }
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&cluster.target, error);
    return admin != NULL && peer_warren_enlist(venue, admin, error) &&
           drill_run(bench, venue, &plan, result, error);
}

static void add_latencies(const histogram_t *latency, figures_t *figures)
{
    double commit_ms = MS_PER_S / figures_median(figures, "handoff_single_commit_per_s");
    double p50_ms = histogram_percentile_ms(latency, 50);
    double p99_ms = histogram_percentile_ms(latency, 99);
    figures_add(figures, "handoff_idle_p50_ms", p50_ms);
    figures_add(figures, "handoff_idle_p99_ms", p99_ms);
    figures_at_most(figures, "handoff_idle_p99_ms",
                    MAX(IDLE_P99_MS_MAX, IDLE_P99_COMMITS_MAX * commit_ms));
    figures_add(figures, "handoff_idle_p50_commits", p50_ms / commit_ms);
    figures_add(figures, "handoff_idle_p99_commits", p99_ms / commit_ms);
}

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    static const durable_work_t work = {
        .name = "handoff",
        .ratio_min = RATIO_MIN,
        .plan = {.lines = {"east", "west"}, .warm_up_actions = WARM_UP_ACTIONS},
        .world = world,
        .count_stored = count_stored};
    venue_t venue;
    if (!durable_compare(bench, &work, figures, error) ||
        !bench_open_venue(bench, IDLE_PLAYERS, 1, &venue, error)) {
        return false;
    }
    drill_result_t result;
    bool ok = cross_idle_cluster(bench, &venue, &result, error);
    bench_close_venue(&venue, !ok);
    if (ok) {
        add_latencies(&result.latency, figures);
    }
    return ok;
}

static void describe(const bench_t *bench)
{
    printf("Handoff: %d players cross between two shards for %d s; then one at a time, on a "
           "cluster.\n",
           DURABLE_PLAYERS, bench->seconds);
}

const workload_t workload_handoff = {
    .name = "handoff", .rounds_max = ROUNDS_MAX, .run_round = run_round, .describe = describe};
