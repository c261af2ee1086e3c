#include "bench/durable.h"

#include "bench/single_commit.h"
#include "messages/errors.h"

#include <inttypes.h>

enum {
    SHARDS = 2 /* What `warren run` makes by default. */
};

static bool start_warren(venue_t *venue, GError **error)
{
    venue->setting = "limits.commands_per_second=0";
    venue->process = peer_warren.start(venue, error);
    return venue->process != NULL && peer_warren.book(venue, error);
}

static store_t *open_store(const venue_t *venue, uint32_t shard, GError **error)
{
    g_autofree char *path = store_path(peer_warren_data_folder(venue), shard);
    store_identity_t identity;
    if (!store_identify(path, venue->arena, &identity, error)) {
        return NULL;
    }
    return store_open(path, &identity, error);
}

/* The action that was under way at the kill may be stored too. */
static bool check_files(const venue_t *venue, const durable_work_t *work,
                        const uint64_t *acknowledged, GError **error)
{
    g_autoptr(store_t) first = open_store(venue, 0, error);
    g_autoptr(store_t) second = first != NULL ? open_store(venue, 1, error) : NULL;
    store_t *const stores[SHARDS] = {first, second};
    bool ok = second != NULL;
    for (uint32_t player = 0; ok && player < venue->players; player++) {
        uint64_t stored = 0;
        ok = work->count_stored(venue, stores, player, &stored, error) &&
             (stored == acknowledged[player] || stored == acknowledged[player] + 1 ||
              FAIL(error, "player %u had %" PRIu64 " actions acknowledged, and %" PRIu64 " stored",
                   player, acknowledged[player], stored));
    }
    return ok;
}

static const char *add_figure(const venue_t *venue, const durable_work_t *work, const char *suffix,
                              double sample, figures_t *figures)
{
    const char *key = arena_printf(venue->arena, "%s_%s", work->name, suffix);
    figures_add(figures, key, sample);
    return key;
}

static bool compare(const bench_t *bench, venue_t *venue, const durable_work_t *work,
                    figures_t *figures, GError **error)
{
    double plain_per_second = 0;
    drill_result_t result;
    venue->world = work->world(venue);
    if (!single_commit_run(bench, venue, &plain_per_second, error) || !start_warren(venue, error) ||
        !drill_run(bench, venue, &work->plan, &result, error) || !peer_warren_audit(venue, error) ||
        !check_files(venue, work, result.acknowledged, error)) {
        return false;
    }
    double ratio = result.per_second / plain_per_second;
    figures_at_least(figures, add_figure(venue, work, "vs_single_commit", ratio, figures),
                     work->ratio_min);
    add_figure(venue, work, "per_s", result.per_second, figures);
    add_figure(venue, work, "single_commit_per_s", plain_per_second, figures);
    add_figure(venue, work, "cpu_us", result.cpu_us_per_action, figures);
    add_figure(venue, work, "written_bytes", result.bytes_per_action, figures);
    add_figure(venue, work, "p99_ms", histogram_percentile_ms(&result.latency, 99), figures);
    return true;
}

bool durable_compare(const bench_t *bench, const durable_work_t *work, figures_t *figures,
                     GError **error)
{
    venue_t venue;
    if (!bench_open_venue(bench, DURABLE_PLAYERS, 1, &venue, error)) {
        return false;
    }
    bool ok = compare(bench, &venue, work, figures, error);
    bench_close_venue(&venue, !ok);
    return ok;
}
