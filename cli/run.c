/* `warren run`: all shards, a gateway and an admin desk in one process. */
#include "cli/commands.h"
#include "cli/settings.h"
#include "cluster/embedded.h"
#include "cluster/metrics.h"
#include "gateway/gateway.h"
#include "messages/address.h"
#include "messages/station_thread.h"
#include "shard/data_folder.h"
#include "shard/desk/desk.h"
#include "shard/shard.h"

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum {
    INSTANCE_BYTES = 6,
    NOT_GIVEN = INT_MIN,
};

typedef struct {
    char *data;
    int shards;
    int workers;
    char *telnet;
    char *web;
    char *bus;
    char *metrics;
    char *config_file;
    char **assignments;
} options_t;

typedef struct {
    const options_t *options;
    const Warren__Config *config;
    const world_t *world;
    data_folder_t *folder;
    GPtrArray *shards;
    key_guard_t *guard;
    bridge_t *bridge;
    metrics_t *metrics;
    desk_t *desk;
    station_thread_t *desk_thread;
    gateway_t *gateway;
} server_t;

static void options_clear(options_t *options)
{
    g_free(options->data);
    g_free(options->telnet);
    g_free(options->web);
    g_free(options->bus);
    g_free(options->metrics);
    g_free(options->config_file);
    g_strfreev(options->assignments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options_t, options_clear)

static void default_to(char **option, const char *value)
{
    if (*option == NULL) {
        *option = g_strdup(value);
    }
}

static bool check_count(const char *option, int value, int most)
{
    if (value != NOT_GIVEN && (value < 1 || value > most)) {
        command_misused("%s must be from 1 to %d", option, most);
        return false;
    }
    return true;
}

static bool parse_options(options_t *options, int *argc, char ***argv)
{
    const GOptionEntry entries[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &options->data,
         "Where the world's state is kept (" DEFAULT_DATA_FOLDER ")", "DIR"},
        {"shards", 0, 0, G_OPTION_ARG_INT, &options->shards,
         "How many shards (as many as the data has, or 2)", "N"},
        {"workers", 0, 0, G_OPTION_ARG_INT, &options->workers, "Worker threads per shard (1)", "N"},
        {"telnet", 0, 0, G_OPTION_ARG_STRING, &options->telnet, "Telnet port (127.0.0.1:4000)",
         "HOST:PORT"},
        {"web", 0, 0, G_OPTION_ARG_STRING, &options->web,
         "HTTP and WebSocket port (127.0.0.1:8080)", "HOST:PORT"},
        {"bus", 0, 0, G_OPTION_ARG_STRING, &options->bus, "Admin port (a free one on 127.0.0.1)",
         "HOST:PORT"},
        {"metrics", 0, 0, G_OPTION_ARG_STRING, &options->metrics,
         "Prometheus port (a free one on 127.0.0.1)", "HOST:PORT"},
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &options->config_file, "Settings, in YAML or JSON",
         "FILE"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->assignments,
         "One setting, such as limits.commands_per_second=40", "KEY=VALUE"},
        G_OPTION_ENTRY_NULL,
    };
    usage_t usage = {.operands = "WORLD",
                     .summary = "Serves a world: its shards and a gateway in one process.",
                     .epilogue = "Port 0 takes a free port. The line that starts with `ready` "
                                 "gives the addresses.",
                     .options = entries,
                     .operands_min = 1,
                     .operands_max = 1};
    if (!command_parse(&usage, argc, argv)) {
        return false;
    }
    default_to(&options->data, DEFAULT_DATA_FOLDER);
    default_to(&options->telnet, "127.0.0.1:4000");
    default_to(&options->web, "127.0.0.1:8080");
    default_to(&options->bus, "127.0.0.1:0");
    default_to(&options->metrics, "127.0.0.1:0");
    return check_count("--shards", options->shards, SHARDS_MAX) &&
           check_count("--workers", options->workers, WORKERS_MAX);
}

static bool start_shards(server_t *server, GError **error)
{
    const data_folder_t *folder = server->folder;
    for (uint32_t id = 0; id < folder->stores->len; id++) {
        worker_options_t options = {.world = server->world,
                                    .directory = folder->directory,
                                    .config = server->config->shard,
                                    .seed = address_hash(folder->cluster),
                                    .shard = id};
        shard_t *shard = shard_new(&options, (uint32_t)server->options->workers,
                                   folder->stores->pdata[id], error);
        if (shard == NULL) {
            return false;
        }
        g_ptr_array_add(server->shards, shard);
        if (!shard_start(shard, error)) {
            return false;
        }
    }
    return true;
}

static bool announce_ready(const server_t *server, GError **error)
{
    Warren__ServerAddresses addresses = WARREN__SERVER_ADDRESSES__INIT;
    addresses.bus = (char *)bridge_address(server->bridge);
    addresses.telnet = (char *)gateway_telnet_address(server->gateway);
    addresses.web = (char *)gateway_web_address(server->gateway);
    if (!embedded_publish(server->options->data, &addresses, error)) {
        return false;
    }
    const char *port = strrchr(addresses.telnet, ':');
    bool is_bracketed = addresses.telnet[0] == '[';
    g_message("serving %s. To play: telnet %.*s %s", world_content(server->world)->world->name,
              (int)(port - addresses.telnet) - 2 * is_bracketed, addresses.telnet + is_bracketed,
              port + 1);
    printf("ready telnet=%s web=%s shards=%u metrics=%s\n", addresses.telnet, addresses.web,
           server->shards->len, metrics_address(server->metrics));
    fflush(stdout);
    return true;
}

static char *random_instance(void)
{
    uint8_t random[INSTANCE_BYTES];
    randombytes_buf(random, sizeof(random));
    size_t size = 2 * sizeof(random) + 1;
    return sodium_bin2hex(g_malloc(size), size, random, sizeof(random));
}

static void fill_random(void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

static bool open_private_ports(server_t *server, const cluster_key_t *key, GError **error)
{
    directory_t *directory = server->folder->directory;
    g_autofree char *desk = address_of_desk(0);
    server->guard = key_guard_start(key);
    bridge_options_t options = {
        .bind_to = server->options->bus, .key = key, .directory = directory, .desk = desk};
    server->bridge = bridge_start(&options, error);
    if (server->bridge == NULL) {
        return false;
    }
    server->desk = desk_new(desk, server->world, directory, &(desk_hooks_t){fill_random});
    station_t station = desk_station(server->desk);
    server->desk_thread = station_thread_start(&station, NULL, error);
    if (server->desk_thread == NULL) {
        return false;
    }
    server->metrics = metrics_start(server->options->metrics, directory, server->bridge, error);
    return server->metrics != NULL;
}

static bool start(server_t *server, GError **error)
{
    const options_t *options = server->options;
    server->folder = data_folder_open(options->data, server->world, (uint32_t)options->shards,
                                      (uint32_t)options->workers, error);
    cluster_key_t key;
    if (server->folder == NULL || !embedded_load_key(options->data, true, &key, error)) {
        return false;
    }
    /* New addresses at each start, so that nothing stored can name this process's sessions. */
    g_autofree char *instance = random_instance();
    g_autofree char *gateway = g_strconcat(ADDRESS_GATEWAY, instance, NULL);
    directory_t *directory = server->folder->directory;
    Warren__Node node = WARREN__NODE__INIT;
    node.name = gateway;
    directory_add_local_node(directory, &node);
    if (!start_shards(server, error)) {
        return false;
    }

    if (!open_private_ports(server, &key, error)) {
        return false;
    }
    gateway_options_t ports = {.address = g_intern_string(gateway),
                               .directory = directory,
                               .config = server->config,
                               .telnet = options->telnet,
                               .web = options->web};
    server->gateway = gateway_start(&ports, error);
    return server->gateway != NULL && announce_ready(server, error);
}

/* False if something could not be saved. */
static bool stop(server_t *server)
{
    if (server->folder != NULL) {
        embedded_withdraw(server->options->data);
    }
    gateway_stop(server->gateway);
    metrics_stop(server->metrics);
    station_thread_stop(server->desk_thread);
    g_clear_pointer(&server->desk, desk_free);
    for (guint i = 0; i < server->shards->len; i++) {
        shard_ask_to_stop(server->shards->pdata[i]);
    }
    bool is_saved = true;
    for (guint i = 0; i < server->shards->len; i++) {
        if (!shard_close(server->shards->pdata[i])) {
            g_warning("shard %u stopped with writes unsaved; none had been acknowledged", i);
            is_saved = false;
        }
    }
    g_ptr_array_unref(server->shards);
    bridge_stop(server->bridge);
    key_guard_stop(server->guard);
    data_folder_close(server->folder);
    return is_saved;
}

static int serve(const options_t *options, const Warren__Config *config, const world_t *world)
{
    /* Blocked before any thread starts, so that they all leave these signals to this one. */
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    command_raise_file_limit();
    bus_start_up();

    server_t server = {
        .options = options, .config = config, .world = world, .shards = g_ptr_array_new()};
    g_autoptr(GError) error = NULL;
    if (start(&server, &error)) {
        int received = 0;
        sigwait(&stop_signals, &received);
        g_message("stopping");
    }
    bool is_saved = stop(&server);
    bus_shut_down();
    if (error != NULL) {
        return command_failed(error);
    }
    return is_saved ? STATUS_OK : STATUS_FAILED;
}

int command_run(int argc, char **argv)
{
    g_auto(options_t) options = {.shards = NOT_GIVEN, .workers = NOT_GIVEN};
    if (!parse_options(&options, &argc, &argv)) {
        return STATUS_USAGE;
    }
    options.shards = MAX(options.shards, 0);
    options.workers = MAX(options.workers, 1);

    g_autoptr(GError) error = NULL;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__Config *config =
        settings_load(arena, options.config_file, options.assignments, &error);
    if (config == NULL) {
        fprintf(stderr, "%s\n", error->message);
        return STATUS_USAGE;
    }
    g_autoptr(world_t) world = world_load(argv[1], &error);
    if (world == NULL) {
        fprintf(stderr, "%s\n", error->message);
        return STATUS_FAILED;
    }
    return serve(&options, config, world);
}
