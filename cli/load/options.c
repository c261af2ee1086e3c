#include "cli/load/options.h"

#include "cli/commands.h"
#include "cli/load/page/page.h"
#include "messages/duration.h"
#include "messages/errors.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define RATE_MIN 0.001
#define DEFAULT_SCENARIO "mixed"
#define DEFAULT_DURATION "30s"
#define DEFAULT_PATIENCE "30s"
#define DEFAULT_STEP "10s"
#define DEFAULT_STEP_WARM_UP "2s"
#define DEFAULT_STEP_P99 "100ms"
#define SAFE_IN_A_SHELL G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "%+,-./:=@_"

enum {
    DEFAULT_PLAYERS = 100,
    DEFAULT_CEILING = 10000,
    PLAYERS_MAX = 50000,
    RATE_MAX = 10000,
    DURATION_HOURS_MAX = 24,
    NOT_GIVEN = G_MININT,
};

/* The options that need more than GLib's parsing. */
typedef struct {
    char *scenario;
    char *duration;
    char *warm_up;
    char *patience;
    char *max_p50;
    char *max_p99;
    char *max_errors;
    char *min_rate;
    int min_players;
    int players;
    int per_room;
} typed_t;

static void typed_clear(typed_t *typed)
{
    g_free(typed->scenario);
    g_free(typed->duration);
    g_free(typed->warm_up);
    g_free(typed->patience);
    g_free(typed->max_p50);
    g_free(typed->max_p99);
    g_free(typed->max_errors);
    g_free(typed->min_rate);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(typed_t, typed_clear)

void load_options_clear(load_options_t *options)
{
    admin_target_clear(&options->target);
    g_clear_pointer(&options->playbook, playbook_free);
    g_free(options->command_line);
    g_free(options->report_path);
}

/* Reports are passed around, so the password in a URL is left out. */
static char *quote_command_line(int argc, char **argv)
{
    g_autoptr(GRegex) credentials = g_regex_new("://[^/]*@", 0, 0, NULL);
    GString *line = g_string_new("warren load");
    for (int i = 1; i < argc; i++) {
        g_autofree char *valid = g_utf8_make_valid(argv[i], -1);
        g_autofree char *word = g_regex_replace_literal(credentials, valid, -1, 0, "://", 0, NULL);
        g_autofree char *quoted = g_shell_quote(word);
        bool is_safe = *word != '\0' && word[strspn(word, SAFE_IN_A_SHELL)] == '\0';
        g_string_append_printf(line, " %s", is_safe ? word : quoted);
    }
    return g_string_free(line, FALSE);
}

static char *list_scenarios(void)
{
    GString *text = g_string_new("Scenarios:\n");
    for (const scenario_t *scenario = scenarios; scenario->name != NULL; scenario++) {
        g_string_append_printf(text, "  %-9s  %s (%u to a room)\n", scenario->name,
                               scenario->summary, scenario->per_room);
    }
    g_string_append(text, "  FILE.yaml  Your own bots, in YAML or JSON; see docs/load-bots.md\n");
    return g_string_free(text, FALSE);
}

static bool parse(load_options_t *options, typed_t *typed, int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"players", 0, 0, G_OPTION_ARG_INT, &typed->players,
         "How many players (100), or a ramp's ceiling (10000)", "N"},
        {"duration", 0, 0, G_OPTION_ARG_STRING, &typed->duration,
         "How long they play (" DEFAULT_DURATION "), or a ramp's step (" DEFAULT_STEP ")", "TIME"},
        {"warm-up", 0, 0, G_OPTION_ARG_STRING, &typed->warm_up,
         "Unmeasured play before that (0s; in a ramp, " DEFAULT_STEP_WARM_UP ")", "TIME"},
        {"scenario", 0, 0, G_OPTION_ARG_FILENAME, &typed->scenario,
         "What they do (" DEFAULT_SCENARIO ")", "NAME|FILE"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &options->plan.rate,
         "Actions a second for each player (1)", "R"},
        {"per-room", 0, 0, G_OPTION_ARG_INT, &typed->per_room,
         "How many start in each room (set by the scenario)", "N"},
        {"patience", 0, 0, G_OPTION_ARG_STRING, &typed->patience,
         "How long a disconnected player tries to resume (" DEFAULT_PATIENCE ")", "TIME"},
        {"ramp", 0, 0, G_OPTION_ARG_NONE, &options->ramps,
         "Find the most players that are held within --max-p99", NULL},
        {"max-p50", 0, 0, G_OPTION_ARG_STRING, &typed->max_p50,
         "Fail if the median latency is higher", "TIME"},
        {"max-p99", 0, 0, G_OPTION_ARG_STRING, &typed->max_p99,
         "Fail if the 99th percentile is higher (in a ramp, " DEFAULT_STEP_P99 ")", "TIME"},
        {"max-errors", 0, 0, G_OPTION_ARG_STRING, &typed->max_errors,
         "Fail if there are more errors (0)", "N|N%"},
        {"min-rate", 0, 0, G_OPTION_ARG_STRING, &typed->min_rate,
         "Fail if there are fewer actions a second in all", "R"},
        {"min-players", 0, 0, G_OPTION_ARG_INT, &typed->min_players,
         "Fail if a ramp holds fewer players (1)", "N"},
        {"report", 0, 0, G_OPTION_ARG_FILENAME, &options->report_path,
         "Write the result as a web page too", "FILE.html"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print the result as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *epilogue = list_scenarios();
    const usage_t usage = {
        .summary = "Drives simulated players through a running world. They are real characters:\n"
                   "they move its items, and stay in it afterwards, asleep. The exit status is 1\n"
                   "if a threshold is missed, or nothing could be measured.",
        .epilogue = epilogue,
        .options = entries,
        .shared = admin_target_options(&options->target),
    };
    return command_parse(&usage, &argc, &argv) && admin_target_check(&options->target);
}

static const char *given_or(const char *given, const char *otherwise)
{
    return given != NULL ? given : otherwise;
}

/* Leaves `time_ms` alone if `text` is NULL. */
static bool read_time(const char *option, const char *text, int least_ms, int64_t *time_ms,
                      GError **error)
{
    if (text == NULL) {
        return true;
    }
    if (!duration_parse(text, time_ms, error)) {
        g_prefix_error(error, "%s: ", option);
        return false;
    }
    if (*time_ms < least_ms || *time_ms > DURATION_HOURS_MAX * G_TIME_SPAN_HOUR / 1000) {
        return FAIL(error, "%s must be from %dms to %dh", option, least_ms, DURATION_HOURS_MAX);
    }
    return true;
}

static bool check_plan(load_options_t *options, const typed_t *typed, GError **error)
{
    swarm_plan_t *plan = &options->plan;
    int default_players = options->ramps ? DEFAULT_CEILING : DEFAULT_PLAYERS;
    int players = typed->players != NOT_GIVEN ? typed->players : default_players;
    if (players < 1 || players > PLAYERS_MAX) {
        return FAIL(error, "--players must be from 1 to %d", PLAYERS_MAX);
    }
    if (typed->per_room != NOT_GIVEN && typed->per_room < 1) {
        return FAIL(error, "--per-room must be at least 1");
    }
    if (!(plan->rate >= RATE_MIN && plan->rate <= RATE_MAX)) {
        return FAIL(error, "--rate must be from %g to %d", RATE_MIN, RATE_MAX);
    }
    plan->players = (uint32_t)players;
    const char *duration =
        given_or(typed->duration, options->ramps ? DEFAULT_STEP : DEFAULT_DURATION);
    const char *warm_up = given_or(typed->warm_up, options->ramps ? DEFAULT_STEP_WARM_UP : NULL);
    const char *patience = given_or(typed->patience, DEFAULT_PATIENCE);
    return read_time("--duration", duration, 1, &plan->duration_ms, error) &&
           read_time("--warm-up", warm_up, 0, &plan->warm_up_ms, error) &&
           read_time("--patience", patience, 1, &plan->patience_ms, error);
}

/* Returns what follows a number that is not negative, or NULL. */
static const char *read_number(const char *text, double *number)
{
    char *rest = NULL;
    *number = g_ascii_strtod(text, &rest);
    return rest != text && isfinite(*number) && *number >= 0 ? rest : NULL;
}

static bool check_max_errors(load_options_t *options, const char *text, GError **error)
{
    thresholds_t *thresholds = &options->thresholds;
    if (text == NULL) {
        return true;
    }
    if (options->ramps) {
        return FAIL(error, "--max-errors does not go with --ramp, where any error fails a step");
    }
    const char *unit = read_number(text, &thresholds->max_errors);
    thresholds->errors_are_percent = g_strcmp0(unit, "%") == 0;
    bool is_count =
        g_strcmp0(unit, "") == 0 && thresholds->max_errors == floor(thresholds->max_errors);
    return is_count || thresholds->errors_are_percent ||
           FAIL(error, "--max-errors must be a count such as 5, or a share such as 0.1%%");
}

static bool check_thresholds(load_options_t *options, const typed_t *typed, GError **error)
{
    thresholds_t *thresholds = &options->thresholds;
    if (typed->min_players != NOT_GIVEN && !options->ramps) {
        return FAIL(error, "--min-players needs --ramp");
    }
    if (options->ramps) {
        int least = typed->min_players != NOT_GIVEN ? typed->min_players : 1;
        if (least < 1 || (uint32_t)least > options->plan.players) {
            return FAIL(error, "--min-players must be from 1 to the ceiling, --players %u",
                        options->plan.players);
        }
        thresholds->min_players = (uint32_t)least;
    }
    if (typed->min_rate != NULL &&
        g_strcmp0(read_number(typed->min_rate, &thresholds->min_rate), "") != 0) {
        return FAIL(error, "--min-rate must be a number of actions a second, such as 500");
    }
    const char *max_p99 = given_or(typed->max_p99, options->ramps ? DEFAULT_STEP_P99 : NULL);
    return read_time("--max-p50", typed->max_p50, 1, &thresholds->max_p50_ms, error) &&
           read_time("--max-p99", max_p99, 1, &thresholds->max_p99_ms, error) &&
           check_max_errors(options, typed->max_errors, error);
}

/* A name that is neither built in nor like a path is taken for a slip, unless the file exists. */
static bool check_scenario(load_options_t *options, const char *name, GError **error)
{
    options->plan.scenario = scenario_find(name);
    if (options->plan.scenario != NULL || strpbrk(name, "./") != NULL ||
        g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
        return true;
    }
    g_autofree char *known = list_scenarios();
    return FAIL(error, "there is no scenario '%s'. %s", name, g_strchomp(known));
}

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool open_files(load_options_t *options, const char *scenario, GError **error)
{
    if (options->plan.scenario == NULL) {
        options->playbook = playbook_read(scenario, options->plan.players, error);
        if (options->playbook == NULL) {
            return false;
        }
        options->plan.playbook = options->playbook;
        options->plan.scenario = playbook_scenario(options->playbook);
    }
    if (options->report_path == NULL) {
        return true;
    }
    if (options->playbook != NULL && is_same_file(scenario, options->report_path)) {
        return FAIL(error, "the report would overwrite the scenario, %s", scenario);
    }
    return page_check_path(options->report_path, error);
}

int load_options_read(load_options_t *options, int argc, char **argv)
{
    g_auto(typed_t) typed = {.players = NOT_GIVEN, .per_room = NOT_GIVEN, .min_players = NOT_GIVEN};
    options->command_line = quote_command_line(argc, argv);
    options->plan = (swarm_plan_t){.rate = 1, .checks_delivery = true};
    if (!parse(options, &typed, argc, argv)) {
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = NULL;
    const char *scenario = given_or(typed.scenario, DEFAULT_SCENARIO);
    if (!check_plan(options, &typed, &error) || !check_thresholds(options, &typed, &error) ||
        !check_scenario(options, scenario, &error)) {
        return command_misused("%s", error->message);
    }
    if (!open_files(options, scenario, &error)) {
        return command_failed_in(options->json, error);
    }
    options->per_room =
        typed.per_room != NOT_GIVEN ? (uint32_t)typed.per_room : options->plan.scenario->per_room;
    return STATUS_OK;
}
