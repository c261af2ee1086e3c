/* How many pickups and drops a second are acknowledged. */
#include "bench/durable.h"

#include <stdio.h>

#define RATIO_MIN 3.0

enum {
    ROUNDS_MAX = 3,
    /* By then each room's ledger is full, and sheds as much as it gains. */
    WARM_UP_ACTIONS = 1000,
};

static const char *world(const venue_t *venue)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "world: {name: Benchmark, start: %s}\n"
                    "zones: [{id: zone-0, shard: 0}, {id: zone-1, shard: 1}]\n"
                    "items: [{id: stone, name: a stone}]\nrooms:\n",
                    peer_warren_room(venue, 0));
    for (uint32_t player = 0; player < venue->players; player++) {
        g_string_append_printf(text, "  - {id: %s, zone: zone-%u, loot: [{item: stone}]}\n",
                               peer_warren_room(venue, player), player % 2);
    }
    return arena_strdup(venue->arena, text->str);
}

/* The stone's first entry is its making. The audit has held the last against the stone. */
static bool count_stored(const venue_t *venue, store_t *const *stores, uint32_t player,
                         uint64_t *count, GError **error)
{
    const char *stone = arena_printf(venue->arena, "%s#1", peer_warren_room(venue, player));
    const Warren__LedgerExtract *history =
        store_history(stores[player % 2], stone, 1, venue->arena, error);
    for (size_t i = 0; history != NULL && i < history->n_entries; i++) {
        *count = MAX(*count, history->entries[i]->number - 1);
    }
    return history != NULL;
}

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    static const durable_work_t work = {
        .name = "durable",
        .ratio_min = RATIO_MIN,
        .plan = {.lines = {"get stone", "drop stone"}, .warm_up_actions = WARM_UP_ACTIONS},
        .world = world,
        .count_stored = count_stored};
    return durable_compare(bench, &work, figures, error);
}

static void describe(const bench_t *bench)
{
    printf("Durable: %d players, each alone in a room, get and drop a stone for %d s.\n",
           DURABLE_PLAYERS, bench->seconds);
}

const workload_t workload_durable = {
    .name = "durable", .rounds_max = ROUNDS_MAX, .run_round = run_round, .describe = describe};
