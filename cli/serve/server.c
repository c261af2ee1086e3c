#include "cli/serve/server.h"

#include "cli/commands.h"
#include "messages/address.h"
#include "messages/errors.h"
#include "messages/mailbox.h"
#include "shard/data_folder.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    INSTANCE_BYTES = 6,
    /* Descriptors. */
    FILES_PER_PROCESS = 64,
    FILES_PER_SHARD = 10,
    FILES_PER_WORKER = 4,
};

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static void exit_at_once(G_GNUC_UNUSED int number)
{
    _exit(STATUS_OK);
}

/* Until they are blocked, they end the process, which has nothing to save yet. */
static sigset_t catch_stop_signals(void)
{
    sigset_t caught;
    sigemptyset(&caught);
    for (size_t i = 0; i < G_N_ELEMENTS(STOP_SIGNALS); i++) {
        bool was_ignored = signal(STOP_SIGNALS[i], exit_at_once) == SIG_IGN;
        if (STOP_SIGNALS[i] == SIGHUP && was_ignored) {
            signal(SIGHUP, SIG_IGN); /* As under nohup. */
        } else {
            sigaddset(&caught, STOP_SIGNALS[i]);
        }
    }
    return caught;
}

static bool check_file_limit(const serve_options_t *options, GError **error)
{
    command_raise_file_limit();
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t shards = (rlim_t)MAX(options->shards, 1);
    if (options->shards == 0 && !(options->roles & SERVES_IN_CLUSTER)) {
        shards = SHARDS_DEFAULT;
    }
    rlim_t workers = shards * (rlim_t)options->workers;
    rlim_t least = FILES_PER_PROCESS + shards * FILES_PER_SHARD + workers * FILES_PER_WORKER;
    if (limit.rlim_cur < least) {
        return FAIL(error,
                    "%lu workers need %lu open files, and the limit is %lu; raise `ulimit -n`, or "
                    "use fewer shards or workers",
                    workers, least, limit.rlim_cur);
    }
    return true;
}

static int run(const serve_options_t *options, edition_t *edition, const sigset_t *signals,
               serve_t *serve)
{
    /* Blocked before any thread starts, so that they all leave these signals to the descriptor. */
    pthread_sigmask(SIG_BLOCK, signals, NULL);
    server_t server = {.options = options,
                       .edition = edition,
                       .stop_signals = signalfd(-1, signals, SFD_CLOEXEC),
                       .bound = WARREN__NODE__INIT,
                       .shards = g_ptr_array_new()};
    g_autoptr(GError) error = NULL;
    if (server.stop_signals < 0) {
        error_set(&error, "cannot watch for signals: %s", g_strerror(errno));
    } else {
        bus_start_up();
        serve(&server, &error);
        bus_shut_down();
        close(server.stop_signals);
    }
    g_ptr_array_unref(server.shards);
    if (error != NULL) {
        return command_failed(error);
    }
    return server.has_lost_writes ? STATUS_FAILED : STATUS_OK;
}

static edition_t *load_world(const char *path, GError **error)
{
    g_autoptr(world_t) world = world_load(path, error);
    return world != NULL ? edition_new(world, path) : NULL;
}

int server_main(unsigned roles, const char *summary, serve_t *serve, int argc, char **argv)
{
    sigset_t signals = catch_stop_signals();
    g_auto(serve_options_t) options = {.roles = roles};
    if (!serve_options_parse(&options, summary, argc, argv)) {
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = NULL;
    if (!check_file_limit(&options, &error)) {
        return command_failed(error);
    }
    g_autoptr(edition_t) edition =
        options.world_path != NULL ? load_world(options.world_path, &error) : NULL;
    if (error != NULL) {
        fprintf(stderr, "%s\n", error->message);
        return STATUS_FAILED;
    }
    return run(&options, edition, &signals, serve);
}

const char *server_name_gateway(void)
{
    uint8_t random[INSTANCE_BYTES];
    randombytes_buf(random, sizeof(random));
    char hex[2 * INSTANCE_BYTES + 1];
    g_autofree char *name = g_strconcat(
        ADDRESS_GATEWAY, sodium_bin2hex(hex, sizeof(hex), random, sizeof(random)), NULL);
    return g_intern_string(name);
}

/* A copy that outlasts the part that is bound there. */
static char *keep(const server_t *server, const char *address)
{
    return arena_strdup(server->options->arena, address);
}

static void fill_random(void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

static bool start_desk(server_t *server, const char *address, GError **error)
{
    server->desk = desk_new(address, server->edition, server->directory,
                            &(desk_hooks_t){.fill_random = fill_random, .has_threads = true});
    station_t station = desk_station(server->desk);
    server->desk_thread = station_thread_start(&station, NULL, error);
    return server->desk_thread != NULL;
}

/* A gateway that starts afresh keeps the free ports that it was given. */
static const char *port_for(const char *bound, const char *option)
{
    return bound != NULL ? bound : option;
}

bool server_open_bus(server_t *server, GError **error)
{
    g_autofree char *desk =
        server->edition != NULL ? address_of_desk((uint32_t)server->options->id) : NULL;
    server->guard = key_guard_start(&server->key);
    bridge_options_t options = {.bind_to = server->options->bus,
                                .key = &server->key,
                                .directory = server->directory,
                                .desk = desk};
    server->bridge = bridge_start(&options, error);
    if (server->bridge == NULL) {
        return false;
    }
    server->bound.bus = keep(server, bridge_address(server->bridge));
    server->metrics = metrics_start(port_for(server->bound.metrics, server->options->metrics),
                                    server->directory, server->bridge, error);
    if (server->metrics == NULL) {
        return false;
    }
    server->bound.metrics = keep(server, metrics_address(server->metrics));
    return desk == NULL || start_desk(server, desk, error);
}

bool server_start_shard(server_t *server, uint32_t id, store_t *store, const char *cluster,
                        GError **error)
{
    worker_options_t options = {.edition = server->edition,
                                .directory = server->directory,
                                .config = server->options->config->shard,
                                .ledger = server->options->config->ledger,
                                .seed = address_hash(cluster),
                                .shard = id};
    shard_t *shard = shard_new(&options, (uint32_t)server->options->workers, store, error);
    if (shard == NULL) {
        return false;
    }
    g_ptr_array_add(server->shards, shard);
    return shard_start(shard, error);
}

bool server_start_gateway(server_t *server, const char *name, GError **error)
{
    gateway_options_t options = {.address = name,
                                 .directory = server->directory,
                                 .config = server->options->config,
                                 .telnet = port_for(server->bound.telnet, server->options->telnet),
                                 .web = port_for(server->bound.web, server->options->web)};
    server->gateway = gateway_start(&options, error);
    if (server->gateway == NULL) {
        return false;
    }
    server->bound.telnet = keep(server, gateway_telnet_address(server->gateway));
    server->bound.web = keep(server, gateway_web_address(server->gateway));
    return true;
}

void server_announce(const server_t *server, const char *detail)
{
    const Warren__Node *bound = &server->bound;
    fputs("ready", stdout);
    if (bound->telnet != NULL) {
        const char *port = strrchr(bound->telnet, ':');
        bool is_bracketed = bound->telnet[0] == '[';
        g_message("serving %s. To play, open http://%s/ or run: telnet %.*s %s",
                  directory_world_name(server->directory), bound->web,
                  (int)(port - bound->telnet) - 2 * is_bracketed, bound->telnet + is_bracketed,
                  port + 1);
        printf(" telnet=%s web=%s", bound->telnet, bound->web);
    }
    printf(" %s bus=%s metrics=%s\n", detail, bound->bus, bound->metrics);
    command_flush();
}

bool server_await_stop(const server_t *server, int descriptor)
{
    struct pollfd sources[] = {{.fd = server->stop_signals, .events = POLLIN},
                               {.fd = descriptor, .events = POLLIN}};
    while (sources[0].revents == 0 && sources[1].revents == 0) {
        poll(sources, G_N_ELEMENTS(sources), -1);
    }
    if (sources[0].revents != 0) {
        g_message("stopping");
    }
    return sources[0].revents != 0;
}

void server_stop_stations(server_t *server)
{
    g_clear_pointer(&server->gateway, gateway_stop);
    g_clear_pointer(&server->metrics, metrics_stop);
    station_thread_stop(g_steal_pointer(&server->desk_thread));
    g_clear_pointer(&server->desk, desk_free);
    for (guint i = 0; i < server->shards->len; i++) {
        shard_ask_to_stop(server->shards->pdata[i]);
    }
    for (guint i = 0; i < server->shards->len; i++) {
        if (!shard_close(server->shards->pdata[i])) {
            g_warning("shard %u stopped with writes unsaved; none had been acknowledged",
                      (guint)server->options->id + i);
            server->has_lost_writes = true;
        }
    }
    g_ptr_array_set_size(server->shards, 0);
}

void server_close_bus(server_t *server)
{
    g_clear_pointer(&server->bridge, bridge_stop);
    g_clear_pointer(&server->guard, key_guard_stop);
}
