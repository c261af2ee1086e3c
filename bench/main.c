/* `make bench`: runs each workload on each server in turn, round after round. Only ratios within
 * a round can be trusted, as a machine's speed drifts. */
#include "bench/setting.h"
#include "bench/workload.h"
#include "cli/commands.h"
#include "messages/errors.h"
#include "messages/mailbox.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

enum {
    JSON_DIGITS = 4
};

static const workload_t *const workloads[] = {
    &workload_chat,     /* The cost of a line. */
    &workload_capacity, /* The most players. */
    &workload_overload, /* Twice as much as that. */
    &workload_ring,     /* Messages between rooms. */
    &workload_crowd,    /* One full room, beside a quiet one. */
    &workload_durable,  /* Pickups that are on disk. */
    &workload_handoff,  /* Players who cross between shards. */
    &workload_move,     /* The pause of a live move. */
    &workload_rollers,  /* Commits of a room that never rests. */
    &workload_ticks,    /* Many such rooms, on time. */
    &workload_growth,   /* More rooms, players and accounts. */
    NULL,
};

typedef struct {
    bench_t bench;
    char **only; /* NULL for every workload. */
    char *output;
    GArray *options;
    figures_t *figures;
    json_t *failures; /* Each reason, by its workload's name. */
} run_t;

static volatile sig_atomic_t interrupted;

static void on_signal(G_GNUC_UNUSED int number)
{
    interrupted = 1;
}

static bool is_chosen(const run_t *run, const workload_t *workload)
{
    return run->only == NULL || g_strv_contains((const char *const *)run->only, workload->name);
}

static int rounds_of(const run_t *run, const workload_t *workload)
{
    int asked = run->bench.rounds;
    return workload->rounds_max > 0 ? MIN(asked, workload->rounds_max) : asked;
}

/* A workload that fails gives no figures, even from its good rounds. */
static void run_workload(run_t *run, const workload_t *workload)
{
    g_autoptr(figures_t) figures = figures_new();
    g_autoptr(GError) error = NULL;
    int rounds = rounds_of(run, workload);
    run->bench.earlier = run->figures;
    for (int round = 0; round < rounds; round++) {
        fprintf(stderr, "%s, round %d of %d\n", workload->name, round + 1, rounds);
        if (!workload->run_round(&run->bench, round, figures, &error)) {
            fprintf(stderr, "%s failed: %s\n", workload->name, error->message);
            json_object_set_new(run->failures, workload->name, json_string(error->message));
            return;
        }
    }
    figures_take_all(run->figures, figures);
}

static void print_report(const run_t *run)
{
    putchar('\n');
    for (const workload_t *const *each = workloads; *each != NULL; each++) {
        if (is_chosen(run, *each)) {
            (*each)->describe(&run->bench);
        }
    }
    putchar('\n');
    figures_print(run->figures);
    const char *name = NULL;
    json_t *reason = NULL;
    json_object_foreach(run->failures, name, reason)
    {
        printf("FAILED: %s: %s\n", name, json_string_value(reason));
    }
}

static json_t *number_options_to_json(const GArray *options)
{
    json_t *json = json_object();
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        if (option->arg == G_OPTION_ARG_INT) {
            json_object_set_new(json, option->long_name, json_integer(*(int *)option->arg_data));
        }
    }
    return json;
}

static bool write_json(const run_t *run, json_t *json, GError **error)
{
    json_object_set_new(json, "options", number_options_to_json(run->options));
    json_object_set(json, "failed", run->failures);
    figures_put_json(run->figures, json);
    int status =
        json_dump_file(json, run->output, JSON_INDENT(2) | JSON_REAL_PRECISION(JSON_DIGITS));
    return status == 0 || FAIL(error, "cannot write %s: %s", run->output, g_strerror(errno));
}

static bool measure(run_t *run, GError **error)
{
    json_auto_t *json = setting_describe();
    if (!process_split_cores(&run->bench.server_core, error)) {
        return false;
    }
    for (const workload_t *const *each = workloads; *each != NULL && !interrupted; each++) {
        if (is_chosen(run, *each)) {
            run_workload(run, *each);
        }
    }
    print_report(run);
    if (run->output != NULL && !write_json(run, json, error)) {
        return false;
    }
    if (interrupted) {
        return FAIL(error, "interrupted");
    }
    return json_object_size(run->failures) == 0 || FAIL(error, "not every workload was measured");
}

static char *list_workloads(void)
{
    GString *list = g_string_new(NULL);
    for (const workload_t *const *each = workloads; *each != NULL; each++) {
        g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", (*each)->name);
    }
    return g_string_free(list, FALSE);
}

static bool is_workload(const char *name)
{
    for (const workload_t *const *each = workloads; *each != NULL; each++) {
        if (strcmp((*each)->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_options(const run_t *run, GError **error)
{
    for (char **name = run->only; name != NULL && *name != NULL; name++) {
        if (!is_workload(*name)) {
            g_autofree char *list = list_workloads();
            return FAIL(error, "there is no workload '%s', only %s", *name, list);
        }
    }
    if (!bench_check_peers(&run->bench, error)) {
        return false;
    }
    if (run->bench.rounds < 1 || run->bench.seconds < 1) {
        return FAIL(error, "--rounds and --seconds must be at least 1");
    }
    for (const workload_t *const *each = workloads; *each != NULL; each++) {
        if ((*each)->check_options != NULL && !(*each)->check_options(error)) {
            return false;
        }
    }
    return true;
}

static void add_options(GArray *all, const GOptionEntry *options)
{
    for (; options != NULL && options->long_name != NULL; options++) {
        g_array_append_vals(all, options, 1);
    }
}

static bool parse_options(run_t *run, int argc, char **argv)
{
    g_autofree char *only = NULL;
    g_autofree char *peers = NULL;
    const GOptionEntry common[] = {
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "These workloads (all)", "NAME,..."},
        {"peers", 0, 0, G_OPTION_ARG_STRING, &peers, "These beside Warren, or none (all)",
         "NAME,..."},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &run->bench.rounds, "Turns for each server (3)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &run->bench.seconds, "Measured in each turn (4)", "N"},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &run->output, "Also write JSON here", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    add_options(run->options, common);
    for (const workload_t *const *each = workloads; *each != NULL; each++) {
        add_options(run->options, (*each)->options);
    }
    g_autofree char *list = list_workloads();
    g_autofree char *summary =
        g_strdup_printf("Measures Warren beside its peers.\nWorkloads: %s.", list);
    const usage_t usage = {.summary = summary,
                           .options = &g_array_index(run->options, GOptionEntry, 0)};
    if (!command_parse(&usage, &argc, &argv)) {
        return false;
    }
    run->only = only != NULL ? g_strsplit(only, ",", -1) : NULL;
    run->bench.peers = peers != NULL ? g_strsplit(peers, ",", -1) : NULL;
    g_autoptr(GError) error = NULL;
    if (!check_options(run, &error)) {
        command_misused("%s", error->message);
        return false;
    }
    return true;
}

static void run_clear(run_t *run)
{
    g_strfreev(run->bench.peers);
    g_strfreev(run->only);
    g_free(run->output);
    g_array_unref(run->options);
    figures_free(run->figures);
    json_decref(run->failures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run_t, run_clear)

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autofree char *programs = g_path_get_dirname(argv[0]);
    g_auto(run_t) run = {
        .bench = {.rounds = 3, .seconds = 4, .programs = programs, .interrupted = &interrupted},
        .options = g_array_new(TRUE, TRUE, sizeof(GOptionEntry)),
        .figures = figures_new(),
        .failures = json_object()};
    if (!parse_options(&run, argc, argv)) {
        return STATUS_USAGE;
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    command_raise_file_limit();

    g_autoptr(GError) error = NULL;
    bus_start_up();
    bool measured = measure(&run, &error);
    bus_shut_down();
    return measured ? STATUS_OK : command_failed(error);
}
