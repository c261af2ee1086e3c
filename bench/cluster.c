#include "bench/cluster.h"

#include "cli/sandbox.h"
#include "messages/key.h"

#include <unistd.h>

/* Returns its URL at once: the nodes wait for it. */
static char *start_etcd(cluster_t *cluster, const venue_t *venue, GError **error)
{
    int holders[2] = {-1, -1};
    const char *clients = sandbox_reserve_port(venue->arena, &holders[0], error);
    const char *peers =
        clients != NULL ? sandbox_reserve_port(venue->arena, &holders[1], error) : NULL;
    close(holders[0]);
    close(holders[1]);
    if (peers == NULL) {
        return NULL;
    }
    const char *const *argv = sandbox_etcd_command(venue->arena, venue->folder, clients, peers);
    cluster->etcd = process_spawn(argv, venue->core, venue->log_path, error);
    return cluster->etcd != NULL ? arena_printf(venue->arena, "http://%s", clients) : NULL;
}

bool cluster_start(cluster_t *cluster, venue_t *venue, GError **error)
{
    const char *program = arena_printf(venue->arena, "%s/warren", venue->programs);
    const char *data = peer_warren_data_folder(venue);
    const char *key = arena_printf(venue->arena, "%s/cluster.key", venue->folder);
    const char *world = peer_warren_write_world(venue, error);
    char *etcd =
        world != NULL && key_generate(key, error) ? start_etcd(cluster, venue, error) : NULL;
    if (etcd == NULL) {
        return false;
    }
    cluster->target.key_file = g_strdup(key);
    cluster->target.etcd.urls = g_strdupv((char *[]){etcd, NULL});
    if (!etcd_options_check(&cluster->target.etcd, error)) {
        return false;
    }
    for (unsigned shard = 0; shard < CLUSTER_SHARDS; shard++) {
        const char *id = arena_printf(venue->arena, "%u", shard);
        const char *argv[] = {program, "shard",  world, "--id",  id,  "--data",
                              data,    "--etcd", etcd,  "--key", key, NULL};
        cluster->shards[shard] = process_start(argv, venue->core, venue->log_path, error);
        if (cluster->shards[shard] == NULL) {
            return false;
        }
    }
    const char *argv[] = {program,    "gateway", "--etcd", etcd,      "--key", key,
                          "--telnet", FREE_PORT, "--web",  FREE_PORT, NULL};
    venue->process = process_start(argv, venue->core, venue->log_path, error);
    return venue->process != NULL;
}

void cluster_clear(cluster_t *cluster)
{
    for (unsigned shard = 0; shard < CLUSTER_SHARDS; shard++) {
        process_free(cluster->shards[shard]);
    }
    process_free(cluster->etcd);
    admin_target_clear(&cluster->target);
}
