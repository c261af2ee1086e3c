#include "bench/cluster.h"

#include "messages/endpoint.h"
#include "messages/errors.h"
#include "messages/key.h"

#include <unistd.h>

#define FREE_PORT "127.0.0.1:0"

/* The URL of a port that was free a moment ago, and stays so until `holder` is closed. */
static char *hold_port(const venue_t *venue, int *holder, GError **error)
{
    endpoint_t port;
    *holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (!endpoint_parse(FREE_PORT, &port, NULL) ||
        bind(*holder, (struct sockaddr *)&port.address, port.size) != 0 ||
        getsockname(*holder, (struct sockaddr *)&port.address, &port.size) != 0) {
        error_set(error, "cannot find a free port: %s", g_strerror(errno));
        return NULL;
    }
    g_autofree char *address = endpoint_format(&port);
    return arena_printf(venue->arena, "http://%s", address);
}

/* Returns its URL at once: the nodes wait for it. */
static char *start_etcd(cluster_t *cluster, const venue_t *venue, GError **error)
{
    int holders[2] = {-1, -1};
    char *clients = hold_port(venue, &holders[0], error);
    const char *peers = clients != NULL ? hold_port(venue, &holders[1], error) : NULL;
    close(holders[0]);
    close(holders[1]);
    if (peers == NULL) {
        return NULL;
    }
    const char *argv[] = {"etcd",
                          arena_printf(venue->arena, "--data-dir=%s/etcd", venue->folder),
                          arena_printf(venue->arena, "--listen-client-urls=%s", clients),
                          arena_printf(venue->arena, "--advertise-client-urls=%s", clients),
                          arena_printf(venue->arena, "--listen-peer-urls=%s", peers),
                          arena_printf(venue->arena, "--initial-advertise-peer-urls=%s", peers),
                          arena_printf(venue->arena, "--initial-cluster=default=%s", peers),
                          NULL};
    cluster->etcd = process_spawn(argv, venue->core, venue->log_path, error);
    return cluster->etcd != NULL ? clients : NULL;
}

bool cluster_start(cluster_t *cluster, venue_t *venue, GError **error)
{
    const char *program = arena_printf(venue->arena, "%s/warren", venue->programs);
    const char *data = arena_printf(venue->arena, "%s/data", venue->folder);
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
