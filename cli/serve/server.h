/* The parts that `warren run`, `warren shard` and `warren gateway` are put together from. */
#pragma once

#include "cli/serve/options.h"
#include "cluster/metrics.h"
#include "gateway/gateway.h"
#include "messages/station_thread.h"
#include "shard/desk/desk.h"
#include "shard/shard.h"

typedef struct {
    const serve_options_t *options;
    edition_t *edition; /* NULL for a gateway. */
    int stop_signals;   /* A descriptor that is readable once one has come. */

    /* The command sets these before it starts a part. */
    cluster_key_t key;
    directory_t *directory;

    Warren__Node bound; /* The ports that are open. */
    GPtrArray *shards;
    key_guard_t *guard;
    bridge_t *bridge;
    metrics_t *metrics;
    desk_t *desk;
    station_thread_t *desk_thread;
    gateway_t *gateway;
    bool has_lost_writes;
} server_t;

/* Starts the parts, waits, and stops them all. It sets an error if it fails. */
typedef void serve_t(server_t *server, GError **error);

/* Parses the options, loads the world and calls `serve`. Returns the exit status. */
int server_main(unsigned roles, const char *summary, serve_t *serve, int argc, char **argv);

/* A name that is new at each start, so that nothing stored can name this process's sessions. */
const char *server_name_gateway(void);

/* Opens the bus and metrics ports. A server with shards gets an admin desk too. */
bool server_open_bus(server_t *server, GError **error);

bool server_start_shard(server_t *server, uint32_t id, store_t *store, const char *cluster,
                        GError **error);
bool server_start_gateway(server_t *server, const char *name, GError **error);

/* Prints the `ready` line. `detail` is added to it. */
void server_announce(const server_t *server, const char *detail);

/* Returns true for a signal, and false if `descriptor`, which may be -1, is readable first. */
bool server_await_stop(const server_t *server, int descriptor);

/* The bus closes after the stations, so that replies to the last commits still leave. */
void server_stop_stations(server_t *server);
void server_close_bus(server_t *server);
