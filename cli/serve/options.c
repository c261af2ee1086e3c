#include "cli/serve/options.h"

#include "cli/serve/addresses.h"
#include "cli/settings.h"
#include "messages/address.h"
#include "messages/errors.h"

#define FREE_PORT "127.0.0.1:0"

enum {
    NOT_GIVEN = INT_MIN,
};

static bool has_roles(const serve_options_t *options, unsigned roles)
{
    return (options->roles & roles) == roles;
}

static void add_entry(GOptionGroup *group, const char *name, GOptionArg kind, void *value,
                      const char *operand, const char *help)
{
    const GOptionEntry entries[] = {{name, 0, 0, kind, value, help, operand}, G_OPTION_ENTRY_NULL};
    g_option_group_add_entries(group, entries);
}

static void add_shard_entries(GOptionGroup *group, serve_options_t *options)
{
    if (has_roles(options, SERVES_IN_CLUSTER)) {
        add_entry(group, "id", G_OPTION_ARG_INT, &options->id, "N", "Which shard, from 0");
    } else {
        add_entry(group, "shards", G_OPTION_ARG_INT, &options->shards, "N",
                  "How many shards (as many as the data has, or 2)");
        add_entry(group, "watch", G_OPTION_ARG_NONE, &options->watch, NULL,
                  "Reload the world whenever its files are saved");
    }
    add_entry(group, "data", G_OPTION_ARG_FILENAME, &options->data, "DIR",
              "Where the world's state is kept (" DEFAULT_DATA_FOLDER ")");
    add_entry(group, "workers", G_OPTION_ARG_INT, &options->workers, "N",
              "Worker threads per shard (1)");
}

static void add_player_entries(GOptionGroup *group, serve_options_t *options)
{
    add_entry(group, "telnet", G_OPTION_ARG_STRING, &options->telnet, "HOST:PORT",
              "Telnet port (127.0.0.1:4000)");
    add_entry(group, "web", G_OPTION_ARG_STRING, &options->web, "HOST:PORT",
              "HTTP and WebSocket port (127.0.0.1:8080)");
    if (has_roles(options, SERVES_IN_CLUSTER)) {
        add_entry(group, "advertise-telnet", G_OPTION_ARG_STRING, &options->advertise_telnet,
                  "HOST[:PORT]", "Where clients reach the telnet port, as through a proxy");
        add_entry(group, "advertise-web", G_OPTION_ARG_STRING, &options->advertise_web,
                  "HOST[:PORT]", "Where clients reach the web port");
    }
}

static GOptionGroup *make_group(serve_options_t *options)
{
    const GOptionEntry none[] = {G_OPTION_ENTRY_NULL};
    GOptionGroup *group = command_group_new(none);
    if (has_roles(options, SERVES_SHARDS)) {
        add_shard_entries(group, options);
    }
    if (has_roles(options, SERVES_PLAYERS)) {
        add_player_entries(group, options);
    }
    add_entry(group, "bus", G_OPTION_ARG_STRING, &options->bus, "HOST:PORT",
              "Port for other nodes and `warren admin` (a free one on 127.0.0.1)");
    if (has_roles(options, SERVES_IN_CLUSTER)) {
        add_entry(group, "advertise", G_OPTION_ARG_STRING, &options->advertise, "HOST[:PORT]",
                  "Where other nodes reach the bus port (as it is bound)");
        add_entry(group, "key", G_OPTION_ARG_FILENAME, &options->key_file, "FILE",
                  "The cluster's key, from `warren keygen`");
        etcd_options_add_to(group, &options->etcd);
    }
    add_entry(group, "metrics", G_OPTION_ARG_STRING, &options->metrics, "HOST:PORT",
              "Prometheus port (a free one on 127.0.0.1)");
    add_entry(group, "config", G_OPTION_ARG_FILENAME, &options->config_file, "FILE",
              "Settings, in YAML or JSON");
    add_entry(group, "set", G_OPTION_ARG_STRING_ARRAY, &options->assignments, "KEY=VALUE",
              "One setting, such as limits.commands_per_second=40");
    return group;
}

static bool check_number(const char *option, int *value, int fallback, int least, int most,
                         GError **error)
{
    if (*value == NOT_GIVEN) {
        *value = fallback;
        return true;
    }
    return (*value >= least && *value <= most) ||
           FAIL(error, "%s must be from %d to %d", option, least, most);
}

static void default_to(char **option, const char *value)
{
    if (*option == NULL) {
        *option = g_strdup(value);
    }
}

static bool check_cluster(serve_options_t *options, GError **error)
{
    if (has_roles(options, SERVES_SHARDS) && options->id == NOT_GIVEN) {
        return FAIL(error, "--id N is needed");
    }
    if (!etcd_options_check(&options->etcd, error)) {
        return false;
    }
    if (options->key_file == NULL) {
        return FAIL(error, "--key FILE is needed; `warren keygen FILE` makes one");
    }
    return true;
}

static bool complete(serve_options_t *options, GError **error)
{
    if (has_roles(options, SERVES_IN_CLUSTER) && !check_cluster(options, error)) {
        return false;
    }
    if (options->advertise != NULL && options->bus == NULL) {
        return FAIL(error, "--advertise needs --bus, which otherwise listens on loopback alone");
    }
    default_to(&options->data, DEFAULT_DATA_FOLDER);
    default_to(&options->bus, FREE_PORT);
    default_to(&options->metrics, FREE_PORT);
    if (has_roles(options, SERVES_PLAYERS)) {
        default_to(&options->telnet, "127.0.0.1:4000");
        default_to(&options->web, "127.0.0.1:8080");
    }
    if (!check_number("--id", &options->id, 0, 0, SHARDS_MAX - 1, error) ||
        !check_number("--shards", &options->shards, 0, 1, SHARDS_MAX, error) ||
        !check_number("--workers", &options->workers, 1, 1, WORKERS_MAX, error) ||
        !addresses_check(options, error)) {
        return false;
    }
    options->config =
        settings_load(options->arena, options->config_file, options->assignments, error);
    return options->config != NULL;
}

bool serve_options_parse(serve_options_t *options, const char *summary, int argc, char **argv)
{
    options->arena = arena_new();
    options->id = NOT_GIVEN;
    options->shards = NOT_GIVEN;
    options->workers = NOT_GIVEN;
    int operands = has_roles(options, SERVES_SHARDS) ? 1 : 0;
    const GOptionEntry none[] = {G_OPTION_ENTRY_NULL};
    usage_t usage = {.operands = operands > 0 ? "WORLD" : NULL,
                     .summary = summary,
                     .epilogue = "Port 0 takes a free port. The line that starts with `ready` "
                                 "gives the addresses.",
                     .options = none,
                     .shared = make_group(options),
                     .operands_min = operands,
                     .operands_max = operands};
    if (!command_parse(&usage, &argc, &argv)) {
        return false;
    }
    options->world_path = operands > 0 ? argv[1] : NULL;
    g_autoptr(GError) error = NULL;
    if (!complete(options, &error)) {
        command_misused("%s", error->message);
        return false;
    }
    return true;
}

void serve_options_clear(serve_options_t *options)
{
    g_free(options->data);
    g_free(options->telnet);
    g_free(options->web);
    g_free(options->bus);
    g_free(options->metrics);
    etcd_options_clear(&options->etcd);
    g_free(options->key_file);
    g_free(options->advertise);
    g_free(options->advertise_telnet);
    g_free(options->advertise_web);
    g_free(options->config_file);
    g_strfreev(options->assignments);
    arena_free(options->arena);
}
