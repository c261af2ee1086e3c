/* `warren test`: plays a world's scenario files. */
#include "cli/commands.h"
#include "cli/test/rehearsal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_SEED = 1,
    TRANSCRIPT_LINES_SHOWN = 60,
};

typedef struct {
    gboolean as_json;
    gboolean is_verbose;
    gint64 seed;
    unsigned passed;
    unsigned failed;
    json_t *results;
} run_t;

static char *find_tests_folder(const char *world)
{
    bool is_one_file = g_file_test(world, G_FILE_TEST_IS_REGULAR);
    g_autofree char *folder = is_one_file ? g_path_get_dirname(world) : g_strdup(world);
    return g_build_filename(folder, "tests", NULL);
}

/* A name that leads nowhere as it is may be that of a file in the world's `tests`. */
static void read_scenarios(repertoire_t *repertoire, const char *world, char **files, int count)
{
    g_autofree char *folder = find_tests_folder(world);
    if (count == 0 && g_file_test(folder, G_FILE_TEST_EXISTS)) {
        repertoire_read(repertoire, folder);
    }
    for (int i = 0; i < count; i++) {
        g_autofree char *inside = g_build_filename(folder, files[i], NULL);
        bool is_inside =
            !g_file_test(files[i], G_FILE_TEST_EXISTS) && g_file_test(inside, G_FILE_TEST_EXISTS);
        repertoire_read(repertoire, is_inside ? inside : files[i]);
    }
    if (repertoire->scenarios->len == 0 && problems_count(repertoire->problems) == 0) {
        place_t place = {problems_keep_path(repertoire->problems, count > 0 ? files[0] : folder),
                         0};
        problems_add(repertoire->problems, place,
                     "there are no scenarios here, so nothing was tested; 'warren test --help' "
                     "shows how to write one");
    }
}

static void print_end_of(const char *transcript)
{
    const char *from = transcript + strlen(transcript);
    for (int lines = 0; from > transcript; from--) {
        if (from[-1] == '\n' && lines++ == TRANSCRIPT_LINES_SHOWN) {
            puts("    ... (--verbose shows it all)");
            break;
        }
    }
    fputs(from, stdout);
}

static void print_result(const run_t *run, const scenario_t *scenario, const rehearsal_t *rehearsal)
{
    g_autofree char *name = problems_printable(scenario->name);
    bool has_failed = rehearsal->failure != NULL;
    printf("%-4s  %s:%u: %s\n", has_failed ? "FAIL" : "ok", scenario->place.file,
           scenario->place.line, name);
    if (run->is_verbose) {
        fputs(rehearsal->transcript, stdout);
    } else if (has_failed) {
        print_end_of(rehearsal->transcript);
    }
    if (has_failed) {
        printf("%s:%u: %s\n\n", scenario->place.file, rehearsal->line, rehearsal->failure);
    }
    command_flush();
}

static void add_result(run_t *run, const scenario_t *scenario, const rehearsal_t *rehearsal)
{
    g_autofree char *file = g_utf8_make_valid(scenario->place.file, -1);
    bool has_failed = rehearsal->failure != NULL;
    json_t *result =
        json_pack("{ss sI ss sb}", "file", file, "line", (json_int_t)scenario->place.line, "name",
                  scenario->name, "ok", !has_failed);
    if (has_failed) {
        json_object_set_new(result, "failure",
                            json_pack("{sI ss}", "line", (json_int_t)rehearsal->line, "message",
                                      rehearsal->failure));
    }
    if (has_failed || run->is_verbose) {
        json_object_set_new(result, "transcript", json_string(rehearsal->transcript));
    }
    json_array_append_new(run->results, result);
}

static bool play_all(run_t *run, const repertoire_t *repertoire, const world_t *world,
                     GError **error)
{
    for (guint i = 0; i < repertoire->scenarios->len; i++) {
        const scenario_t *scenario = repertoire->scenarios->pdata[i];
        g_autoptr(rehearsal_t) rehearsal =
            rehearsal_run(scenario, world, (uint64_t)run->seed, error);
        if (rehearsal == NULL) {
            return false;
        }
        run->passed += rehearsal->failure == NULL;
        run->failed += rehearsal->failure != NULL;
        if (run->as_json) {
            add_result(run, scenario, rehearsal);
        } else {
            print_result(run, scenario, rehearsal);
        }
    }
    return true;
}

static int conclude(const run_t *run, problems_t *problems)
{
    g_autoptr(GError) error = NULL;
    bool ok = problems_none(problems, &error) && run->failed == 0;
    if (run->as_json) {
        command_print_json(json_pack("{sb sI sI sI so sO}", "ok", ok, "seed", (json_int_t)run->seed,
                                     "passed", (json_int_t)run->passed, "failed",
                                     (json_int_t)run->failed, "problems",
                                     problems_to_json(problems), "scenarios", run->results));
    } else if (error != NULL) {
        puts(error->message);
    } else {
        printf("%u passed, %u failed, with seed %" PRId64 ".\n", run->passed, run->failed,
               run->seed);
    }
    return ok ? STATUS_OK : STATUS_FAILED;
}

static int test_world(run_t *run, const char *path, char **files, int count)
{
    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(world_t) world = world_read(path, problems);
    g_autoptr(repertoire_t) repertoire = repertoire_new(problems);
    read_scenarios(repertoire, path, files, count);
    g_autoptr(GError) error = NULL;
    if (problems_count(problems) == 0 && !play_all(run, repertoire, world, &error)) {
        return command_failed_in(run->as_json, error);
    }
    return conclude(run, problems);
}

int command_test(int argc, char **argv)
{
    run_t run = {.seed = DEFAULT_SEED};
    const GOptionEntry options[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT64, &run.seed, "Roll other dice (default: 1)", "N"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &run.is_verbose, "Show every transcript, whole",
         NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &run.as_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .operands = "WORLD [FILE...]",
        .summary = "Plays the scenario files in WORLD/tests, or those given, on a simulated clock.",
        .epilogue = act_list_forms(),
        .options = options,
        .operands_min = 1,
        .operands_max = INT_MAX,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }
    if (run.seed < 0) {
        return command_misused("--seed cannot be negative");
    }
    run.results = json_array();
    int status = test_world(&run, argv[1], argv + 2, argc - 2);
    json_decref(run.results);
    return status;
}
