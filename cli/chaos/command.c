/* `warren chaos`: options, signals and the temporary folder. */
#include "cli/chaos/verdict.h"
#include "cli/commands.h"
#include "cli/sandbox.h"
#include "messages/duration.h"
#include "messages/errors.h"
#include "messages/mailbox.h"

#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

#define DEFAULT_DURATION "60s"
#define NOT_GIVEN G_MININT64

enum {
    DEFAULT_PLAYERS = 100,
    DEFAULT_SHARDS = 3,
    DEFAULT_GATEWAYS = 2,
    DEFAULT_KILL_EVERY_MS = 600,
    PLAYERS_MAX = 10000,
    NODES_OF_A_KIND_MAX = 32,
    KILLS_PER_SECOND_MAX = 20,
    DURATION_MS_MIN = 1000,
    DURATION_MS_MAX = 60 * 60 * 1000,
    SPARE_FILES = 512, /* Beside a socket for each player. */
};

typedef struct {
    char *duration;
    gint64 players;
    gint64 shards;
    gint64 gateways;
    gint64 kills;
    gint64 seed;
    gboolean keep;
    gboolean json;
} options_t;

static void options_clear(options_t *options)
{
    g_free(options->duration);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options_t, options_clear)

static bool parse_options(options_t *options, int *argc, char ***argv)
{
    const GOptionEntry entries[] = {
        {"duration", 0, 0, G_OPTION_ARG_STRING, &options->duration,
         "How long the faults go on (" DEFAULT_DURATION ")", "TIME"},
        {"players", 0, 0, G_OPTION_ARG_INT64, &options->players, "How many bots (100)", "N"},
        {"shards", 0, 0, G_OPTION_ARG_INT64, &options->shards, "How many shards (3)", "N"},
        {"gateways", 0, 0, G_OPTION_ARG_INT64, &options->gateways, "How many gateways (2)", "N"},
        {"kills", 0, 0, G_OPTION_ARG_INT64, &options->kills, "How many kills in all (100 a minute)",
         "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &options->seed, "For choosing the faults (random)", "N"},
        {"keep", 0, 0, G_OPTION_ARG_NONE, &options->keep, "Keep the data and logs in any case",
         NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print the result as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .operands = "WORLD",
        .summary = "Starts a cluster of its own in a temporary folder, and kills, pauses and\n"
                   "rearranges it while bots play. Then it checks all that they were told.",
        .epilogue = "Needs etcd. Exits with 1 if it finds anything wrong, or cannot finish.",
        .options = entries,
        .operands_min = 1,
        .operands_max = 1,
    };
    return command_parse(&usage, argc, argv);
}

static bool read_number(const char *option, int64_t value, int64_t least, int64_t most,
                        uint32_t *number, GError **error)
{
    *number = (uint32_t)value;
    return (value >= least && value <= most) ||
           FAIL(error, "%s must be from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, option, least,
                most);
}

static bool check_options(const options_t *options, trial_plan_t *plan, GError **error)
{
    const char *duration = options->duration != NULL ? options->duration : DEFAULT_DURATION;
    if (!duration_parse(duration, &plan->duration_ms, error)) {
        g_prefix_error(error, "--duration: ");
        return false;
    }
    if (plan->duration_ms < DURATION_MS_MIN || plan->duration_ms > DURATION_MS_MAX) {
        return FAIL(error, "--duration must be from 1s to 1h");
    }
    int64_t kills =
        options->kills != NOT_GIVEN ? options->kills : plan->duration_ms / DEFAULT_KILL_EVERY_MS;
    int64_t kills_max = plan->duration_ms * KILLS_PER_SECOND_MAX / 1000;
    nodes_plan_t *cluster = &plan->cluster;
    return read_number("--players", options->players, 1, PLAYERS_MAX, &plan->players, error) &&
           read_number("--shards", options->shards, 1, NODES_OF_A_KIND_MAX, &cluster->shards,
                       error) &&
           read_number("--gateways", options->gateways, 1, NODES_OF_A_KIND_MAX, &cluster->gateways,
                       error) &&
           read_number("for this duration, --kills", kills, 0, kills_max, &plan->kills, error) &&
           read_number("--seed", options->seed, 0, UINT32_MAX, &plan->seed, error);
}

static bool check_machine(uint32_t players, GError **error)
{
    g_autofree char *etcd = g_find_program_in_path("etcd");
    if (etcd == NULL) {
        return FAIL(error,
                    "etcd is not in PATH. On Debian and Ubuntu it is in the package etcd-server");
    }
    return command_claim_files(players, SPARE_FILES, error);
}

/* Call before any thread starts, so that they all leave these signals to the descriptor. */
static int catch_stop_signals(GError **error)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP); /* Unless under nohup. */
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    /* If it were inherited as ignored, the kernel would reap children and free their ids. */
    signal(SIGCHLD, SIG_DFL);
    int descriptor = signalfd(-1, &signals, SFD_CLOEXEC);
    if (descriptor < 0) {
        error_set(error, "cannot watch for signals: %s", g_strerror(errno));
    }
    return descriptor;
}

static int try_world(const options_t *options, const trial_plan_t *plan)
{
    g_autoptr(GError) error = NULL;
    g_auto(trial_result_t) result = {0};
    bus_start_up();
    bool has_finished = trial_run(plan, &result, &error);
    bus_shut_down();

    bool has_broken_down = !has_finished && result.has_played && !result.is_interrupted;
    bool has_findings = verdict_has_findings(&result);
    verdict_sheet_t sheet = {.plan = plan,
                             .result = &result,
                             .error = error,
                             .is_folder_kept = options->keep || has_findings || has_broken_down};
    if (!sheet.is_folder_kept) {
        sandbox_remove_folder(plan->cluster.folder);
    }
    if (options->json) {
        verdict_print_json(&sheet);
    } else {
        verdict_print(&sheet);
    }
    command_flush();
    if (!has_finished) {
        return command_failed(error);
    }
    if (result.judged.acknowledged == 0) {
        fputs("warning: no bot changed anything, so this shows little. Bots need exits or loot.\n",
              stderr);
    }
    return has_findings ? STATUS_FAILED : STATUS_OK;
}

int command_chaos(int argc, char **argv)
{
    g_auto(options_t) options = {.players = DEFAULT_PLAYERS,
                                 .shards = DEFAULT_SHARDS,
                                 .gateways = DEFAULT_GATEWAYS,
                                 .kills = NOT_GIVEN,
                                 .seed = g_random_int()};
    if (!parse_options(&options, &argc, &argv)) {
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = NULL;
    trial_plan_t plan = {0};
    if (!check_options(&options, &plan, &error)) {
        return command_misused("%s", error->message);
    }
    g_autoptr(world_t) world =
        check_machine(plan.players, &error) ? world_load(argv[1], &error) : NULL;
    plan.stop_signals = world != NULL ? catch_stop_signals(&error) : -1;
    g_autofree char *folder =
        plan.stop_signals >= 0 ? g_dir_make_tmp("warren-chaos-XXXXXX", &error) : NULL;
    if (folder == NULL) {
        return command_failed_in(options.json, error);
    }
    /* So that the shards cannot take it for an option. */
    g_autofree char *world_path = g_build_filename(argv[1][0] == '-' ? "." : "", argv[1], NULL);
    plan.world = world;
    plan.cluster.world_path = world_path;
    plan.cluster.folder = folder;
    int status = try_world(&options, &plan);
    close(plan.stop_signals);
    return status;
}
