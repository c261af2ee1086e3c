/* `warren load`: options, progress and the report. */
#include "cli/commands.h"
#include "cli/load/enlist.h"
#include "cli/load/report.h"
#include "cli/load/scout.h"
#include "cli/load/seating.h"
#include "messages/errors.h"
#include "messages/mailbox.h"
#include "messages/mapping.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#define RATE_MIN 0.001
#define DEFAULT_SCENARIO "mixed"
#define DEFAULT_DURATION "30s"
#define DEFAULT_PATIENCE "30s"

enum {
    DEFAULT_PLAYERS = 100,
    PLAYERS_MAX = 50000,
    RATE_MAX = 10000,
    DURATION_HOURS_MAX = 24,
    SPARE_FILES = 64, /* Beside a socket for each player. */
    PROGRESS_EVERY_MS = 1000,
    NEWS_EVERY_MS = 100,
    NOT_GIVEN = G_MININT,
};

typedef struct {
    admin_target_t target;
    char *scenario;
    char *duration;
    char *patience;
    int players;
    int per_room;
    double rate;
    gboolean json;
} options_t;

static void options_clear(options_t *options)
{
    admin_target_clear(&options->target);
    g_free(options->scenario);
    g_free(options->duration);
    g_free(options->patience);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options_t, options_clear)

/* What the user sees of a swarm while it runs, and how they stop it. */
typedef struct {
    swarm_t *swarm;
    scout_t *scout;
    uint32_t players;
    uint64_t actions_shown;
    uv_timer_t progress;
    uv_timer_t news;
    uv_signal_t signals[2];
} watch_t;

static char *list_scenarios(void)
{
    GString *text = g_string_new("Scenarios:\n");
    for (const scenario_t *scenario = scenarios; scenario->name != NULL; scenario++) {
        g_string_append_printf(text, "  %-8s %s (%u to a room)\n", scenario->name,
                               scenario->summary, scenario->per_room);
    }
    return g_string_free(text, FALSE);
}

static bool parse_options(options_t *options, int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"players", 0, 0, G_OPTION_ARG_INT, &options->players, "How many players (100)", "N"},
        {"duration", 0, 0, G_OPTION_ARG_STRING, &options->duration,
         "How long they play (" DEFAULT_DURATION ")", "TIME"},
        {"scenario", 0, 0, G_OPTION_ARG_STRING, &options->scenario,
         "What they do (" DEFAULT_SCENARIO ")", "NAME"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &options->rate, "Actions a second for each player (1)",
         "R"},
        {"per-room", 0, 0, G_OPTION_ARG_INT, &options->per_room,
         "How many start in each room (set by the scenario)", "N"},
        {"patience", 0, 0, G_OPTION_ARG_STRING, &options->patience,
         "How long a disconnected player tries to resume (" DEFAULT_PATIENCE ")", "TIME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print the result as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *epilogue = list_scenarios();
    const usage_t usage = {
        .summary = "Drives simulated players through a running world. They are real characters:\n"
                   "they move its items, and stay in it afterwards, asleep.",
        .epilogue = epilogue,
        .options = entries,
        .shared = admin_target_options(&options->target),
    };
    return command_parse(&usage, &argc, &argv) && admin_target_check(&options->target);
}

static bool read_time(const char *option, const char *text, int64_t *time_ms, GError **error)
{
    if (!duration_parse(text, time_ms, error)) {
        g_prefix_error(error, "%s: ", option);
        return false;
    }
    if (*time_ms < 1 || *time_ms > DURATION_HOURS_MAX * G_TIME_SPAN_HOUR / 1000) {
        return FAIL(error, "%s must be from 1ms to %dh", option, DURATION_HOURS_MAX);
    }
    return true;
}

/* Fills in the part of `plan` that needs no server. */
static bool check_options(const options_t *options, swarm_plan_t *plan, GError **error)
{
    const char *name = options->scenario != NULL ? options->scenario : DEFAULT_SCENARIO;
    const char *duration = options->duration != NULL ? options->duration : DEFAULT_DURATION;
    const char *patience = options->patience != NULL ? options->patience : DEFAULT_PATIENCE;
    plan->scenario = scenario_find(name);
    plan->players = (uint32_t)options->players;
    plan->rate = options->rate;
    if (plan->scenario == NULL) {
        g_autofree char *known = list_scenarios();
        return FAIL(error, "there is no scenario '%s'. %s", name, g_strchomp(known));
    }
    if (options->players < 1 || options->players > PLAYERS_MAX) {
        return FAIL(error, "--players must be from 1 to %d", PLAYERS_MAX);
    }
    if (options->per_room != NOT_GIVEN && options->per_room < 1) {
        return FAIL(error, "--per-room must be at least 1");
    }
    if (!(plan->rate >= RATE_MIN && plan->rate <= RATE_MAX)) {
        return FAIL(error, "--rate must be from %g to %d", RATE_MIN, RATE_MAX);
    }
    return read_time("--duration", duration, &plan->duration_ms, error) &&
           read_time("--patience", patience, &plan->patience_ms, error);
}

/* Fills in the rest of `plan` from the server, and returns the survey that it borrows. */
static survey_t *prepare(const options_t *options, swarm_plan_t *plan, GError **error)
{
    g_autoptr(admin_client_t) admin = admin_client_connect_to(&options->target, error);
    g_autoptr(survey_t) survey = admin != NULL ? survey_take(admin, error) : NULL;
    if (survey == NULL) {
        return NULL;
    }
    uint32_t per_room =
        options->per_room != NOT_GIVEN ? (uint32_t)options->per_room : plan->scenario->per_room;
    g_autoptr(GPtrArray) seats =
        seating_plan(survey->rooms, plan->scenario, plan->players, per_room, error);
    if (seats == NULL) {
        return NULL;
    }
    fprintf(stderr, "placing %u players\n", plan->players);
    plan->survey = survey;
    plan->logins = enlist_bots(admin, seats, survey->arena, error);
    return plan->logins != NULL ? g_steal_pointer(&survey) : NULL;
}

static void show_progress(uv_timer_t *timer)
{
    watch_t *watch = timer->data;
    const tally_t *tally = swarm_tally(watch->swarm);
    swarm_phase_t phase = swarm_phase(watch->swarm);
    if (phase == SWARM_LOGGING_IN) {
        fprintf(stderr, "logging in: %u of %u\n", tally->online, watch->players);
        return;
    }
    uint64_t actions = score_actions(&tally->total);
    fprintf(stderr,
            "%6.1f s  %u players  %" PRIu64 " actions (+%" PRIu64 ")  %" PRIu64 " waiting  %" PRIu64
            " handoffs  %" PRIu64 " errors  p99 %.1f ms\n",
            (double)swarm_played_us(watch->swarm) / G_USEC_PER_SEC, tally->online, actions,
            actions - watch->actions_shown, tally->sent - tally->total.latency.count,
            tally->handoffs, tally->errors, histogram_percentile_ms(&tally->total.latency, 99));
    watch->actions_shown = actions;
}

static void pass_on_news(uv_timer_t *timer)
{
    watch_t *watch = timer->data;
    survey_t *survey = scout_take(watch->scout);
    if (survey != NULL) {
        swarm_update(watch->swarm, survey);
    }
}

static void repeat(uv_loop_t *loop, uv_timer_t *timer, watch_t *watch, uv_timer_cb call,
                   uint64_t every_ms)
{
    uv_timer_init(loop, timer);
    timer->data = watch;
    uv_timer_start(timer, call, every_ms, every_ms);
    uv_unref((uv_handle_t *)timer);
}

/* The handler is good for one signal, so a second Ctrl-C ends the process at once. */
static void on_signal(uv_signal_t *handle, G_GNUC_UNUSED int number)
{
    watch_t *watch = handle->data;
    swarm_interrupt(watch->swarm);
}

/* Runs the loop until the swarm has ended: the watch's own handles do not keep it alive. */
static void watch_swarm(uv_loop_t *loop, swarm_t *swarm, scout_t *scout, uint32_t players)
{
    static const int numbers[] = {SIGINT, SIGTERM};
    watch_t watch = {.swarm = swarm, .scout = scout, .players = players};
    repeat(loop, &watch.progress, &watch, show_progress, PROGRESS_EVERY_MS);
    repeat(loop, &watch.news, &watch, pass_on_news, NEWS_EVERY_MS);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        uv_signal_init(loop, &watch.signals[i]);
        watch.signals[i].data = &watch;
        uv_signal_start_oneshot(&watch.signals[i], on_signal, numbers[i]);
        uv_unref((uv_handle_t *)&watch.signals[i]);
    }
    uv_run(loop, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&watch.progress, NULL);
    uv_close((uv_handle_t *)&watch.news, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        uv_close((uv_handle_t *)&watch.signals[i], NULL);
    }
    uv_run(loop, UV_RUN_DEFAULT);
}

static void print_report(const swarm_plan_t *plan, const tally_t *tally, bool json)
{
    if (json) {
        command_print_json(report_json(plan, tally));
    } else {
        g_autofree char *text = report_text(plan, tally);
        fputs(text, stdout);
    }
    fflush(stdout);
    g_auto(GStrv) warnings = report_warnings(plan, tally);
    for (char **warning = warnings; *warning != NULL; warning++) {
        fprintf(stderr, "warning: %s\n", *warning);
    }
}

static int play(const options_t *options, swarm_plan_t *plan)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(survey_t) survey = command_claim_files(plan->players, SPARE_FILES, &error)
                                     ? prepare(options, plan, &error)
                                     : NULL;
    g_autoptr(scout_t) scout = survey != NULL ? scout_start(&options->target, &error) : NULL;
    g_autoptr(swarm_t) swarm = scout != NULL ? swarm_start(uv_default_loop(), plan, &error) : NULL;
    if (swarm == NULL) {
        return command_failed_in(options->json, error);
    }
    watch_swarm(uv_default_loop(), swarm, scout, plan->players);
    if (swarm_failure(swarm) != NULL) {
        return command_failed_in(options->json, swarm_failure(swarm));
    }
    print_report(plan, swarm_tally(swarm), options->json);
    return swarm_tally(swarm)->errors == 0 ? STATUS_OK : STATUS_FAILED;
}

int command_load(int argc, char **argv)
{
    g_auto(options_t) options = {.players = DEFAULT_PLAYERS, .per_room = NOT_GIVEN, .rate = 1};
    if (!parse_options(&options, argc, argv)) {
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = NULL;
    swarm_plan_t plan = {0};
    if (!check_options(&options, &plan, &error)) {
        return command_misused("%s", error->message);
    }
    bus_start_up();
    int status = play(&options, &plan);
    bus_shut_down();
    return status;
}
