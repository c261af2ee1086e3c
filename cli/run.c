/* `warren run`: all shards, a gateway and an admin desk in one process. */
#include "cli/serve/auto_reload.h"
#include "cli/serve/server.h"
#include "cluster/embedded.h"
#include "shard/data_folder.h"

static bool announce_ready(const server_t *server, GError **error)
{
    Warren__ServerAddresses addresses = WARREN__SERVER_ADDRESSES__INIT;
    addresses.bus = server->bound.bus;
    addresses.telnet = server->bound.telnet;
    addresses.web = server->bound.web;
    if (!embedded_publish(server->options->data, &addresses, error)) {
        return false;
    }
    g_autofree char *detail = g_strdup_printf("shards=%u", server->shards->len);
    server_announce(server, detail);
    return true;
}

static bool start(server_t *server, const data_folder_t *folder, GError **error)
{
    if (!embedded_load_key(server->options->data, true, &server->key, error)) {
        return false;
    }
    server->directory = folder->directory;
    Warren__Node gateway = WARREN__NODE__INIT;
    gateway.name = (char *)server_name_gateway();
    directory_add_local_node(folder->directory, &gateway);
    for (uint32_t id = 0; id < folder->stores->len; id++) {
        if (!server_start_shard(server, id, folder->stores->pdata[id], folder->cluster, error)) {
            return false;
        }
    }
    if (!server_open_bus(server, error) || !server_start_gateway(server, gateway.name, error)) {
        return false;
    }
    /* The ports are known now, for `status` to show. */
    Warren__Node with_ports = server->bound;
    with_ports.name = gateway.name;
    directory_add_local_node(folder->directory, &with_ports);
    return announce_ready(server, error);
}

static void serve(server_t *server, GError **error)
{
    const serve_options_t *options = server->options;
    world_t *world = edition_take(server->edition);
    data_folder_t *folder = data_folder_open(options->data, world, (uint32_t)options->shards,
                                             (uint32_t)options->workers, error);
    world_free(world);
    if (folder == NULL) {
        return;
    }
    bool has_started = start(server, folder, error);
    if (has_started && options->watch) {
        auto_reload_run(server);
    } else if (has_started) {
        server_await_stop(server, -1);
    }
    embedded_withdraw(options->data);
    server_stop_stations(server);
    server_close_bus(server);
    data_folder_close(folder);
}

int command_run(int argc, char **argv)
{
    return server_main(SERVES_SHARDS | SERVES_PLAYERS,
                       "Serves a world: its shards and a gateway in one process.", serve, argc,
                       argv);
}
