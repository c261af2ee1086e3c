#include "cli/admin/dashboard/rates.h"

#include <glib.h>

enum {
    MS_PER_S = 1000,
    US_PER_MS = 1000,
};

static json_t *figures_of(json_t *nodes, const char *name)
{
    g_autofree char *key = g_utf8_make_valid(name, -1);
    if (json_object_get(nodes, key) == NULL) {
        json_object_set_new(nodes, key, json_object());
    }
    return json_object_get(nodes, key);
}

static json_t *figures_of_shard(json_t *shards, uint32_t shard)
{
    g_autofree char *name = g_strdup_printf("%u", shard);
    return figures_of(shards, name);
}

static void add(json_t *figures, const char *key, double amount)
{
    double sum = json_number_value(json_object_get(figures, key)) + amount;
    json_object_set_new(figures, key, json_real(sum));
}

static void add_rate(json_t *figures, const char *key, uint64_t before, uint64_t after,
                     int64_t elapsed_ms)
{
    if (after >= before && elapsed_ms > 0) {
        add(figures, key, (double)(after - before) * MS_PER_S / (double)elapsed_ms);
    }
}

static void add_worker(json_t *shards, const Warren__Stats *before,
                       const Warren__WorkerStats *worker, int64_t elapsed_ms)
{
    json_t *figures = figures_of_shard(shards, worker->shard);
    add(figures, "players", worker->players);
    add(figures, "queued", (double)worker->queued);
    add(figures, "mail", (double)worker->mail_pending);
    for (size_t i = 0; i < before->n_workers; i++) {
        const Warren__WorkerStats *old = before->workers[i];
        if (old->shard == worker->shard && old->worker == worker->worker) {
            add_rate(figures, "messages", old->steps, worker->steps, elapsed_ms);
            add_rate(figures, "handoffs", old->handoffs, worker->handoffs, elapsed_ms);
        }
    }
}

static void add_store(json_t *shards, const Warren__Stats *before, const Warren__StoreStats *store,
                      int64_t elapsed_ms)
{
    json_t *figures = figures_of_shard(shards, store->shard);
    for (size_t i = 0; i < before->n_stores; i++) {
        const Warren__StoreStats *old = before->stores[i];
        if (old->shard != store->shard) {
            continue;
        }
        add_rate(figures, "commits", old->commits, store->commits, elapsed_ms);
        if (store->commits > old->commits && store->commit_total_us >= old->commit_total_us) {
            double took_ms = (double)(store->commit_total_us - old->commit_total_us) / US_PER_MS;
            add(figures, "commit_ms", took_ms / (double)(store->commits - old->commits));
        }
    }
}

static void add_gateway(json_t *gateways, const Warren__Stats *before,
                        const Warren__GatewayStats *gateway, int64_t elapsed_ms)
{
    json_t *figures = figures_of(gateways, gateway->gateway);
    add(figures, "players", gateway->players);
    for (size_t i = 0; i < before->n_gateways; i++) {
        const Warren__GatewayStats *old = before->gateways[i];
        if (g_str_equal(old->gateway, gateway->gateway)) {
            add_rate(figures, "commands", old->commands, gateway->commands, elapsed_ms);
            add_rate(figures, "events", old->events, gateway->events, elapsed_ms);
        }
    }
}

json_t *rates_between(const Warren__Stats *before, const Warren__Stats *after, int64_t elapsed_ms)
{
    static const Warren__Stats nothing = WARREN__STATS__INIT;
    before = before != NULL ? before : &nothing;
    json_t *shards = json_object();
    json_t *gateways = json_object();
    for (size_t i = 0; i < after->n_workers; i++) {
        add_worker(shards, before, after->workers[i], elapsed_ms);
    }
    for (size_t i = 0; i < after->n_stores; i++) {
        add_store(shards, before, after->stores[i], elapsed_ms);
    }
    for (size_t i = 0; i < after->n_gateways; i++) {
        add_gateway(gateways, before, after->gateways[i], elapsed_ms);
    }
    return json_pack("{s:o,s:o}", "shards", shards, "gateways", gateways);
}
