#include "cli/load/climb.h"

#include "cli/load/ramp.h"
#include "cli/load/result.h"
#include "cli/load/vigil.h"
#include "messages/errors.h"

#include <math.h>
#include <stdio.h>

enum {
    RECOVERY_S_MAX = 30,
    RECOVERY_CHECK_MS = 100,
    REST_MS_MAX = 1000, /* For saves to finish. It is never longer than a step. */
};

static const char *const outcome_names[] = {
    [RAMP_STEP_HELD] = "held",   [RAMP_STEP_SLOW] = "slow",           [RAMP_STEP_ERRORS] = "errors",
    [RAMP_STEP_EMPTY] = "empty", [RAMP_STEP_GENERATOR] = "generator",
};

static const char *const limit_names[] = {
    [RAMP_LIMIT_UNKNOWN] = "unknown",
    [RAMP_LIMIT_SERVER] = "server",
    [RAMP_LIMIT_GENERATOR] = "generator",
    [RAMP_LIMIT_CEILING] = "ceiling",
};

typedef struct {
    const load_options_t *options;
    ramp_t ramp;
    uint32_t guests_before;
    json_t *steps;
    char *failure; /* The reason of the failed step with the fewest players. */
    round_t *shown;
} climb_t;

/* Waits until the last step's bots have left the world, and then a little more. */
static void let_recover(const climb_t *climb)
{
    int64_t deadline_us = g_get_monotonic_time() + RECOVERY_S_MAX * G_TIME_SPAN_SECOND;
    uint32_t guests = 0;
    while (!vigil_is_interrupted() && g_get_monotonic_time() < deadline_us &&
           (!round_count_guests(climb->options, &guests, NULL) || guests > climb->guests_before)) {
        g_usleep(RECOVERY_CHECK_MS * G_TIME_SPAN_MILLISECOND);
    }
    int64_t rest_ms = MIN(REST_MS_MAX, climb->options->plan.duration_ms);
    g_usleep((gulong)(rest_ms * G_TIME_SPAN_MILLISECOND));
}

static ramp_sample_t sample_of(const json_t *result)
{
    const json_t *generator = json_object_get(result, "generator");
    return (ramp_sample_t){.answers = (uint64_t)result_number(result, "actions"),
                           .errors = (uint64_t)result_number(result, "errors"),
                           .p99_ms = result_number(result, "p99_ms"),
                           .generator_cpu_percent = result_number(generator, "cpu_percent"),
                           .generator_late_p99_ms = result_number(generator, "late_p99_ms")};
}

static char *explain(ramp_step_t outcome, const ramp_sample_t *sample, json_t *result)
{
    void *first = json_object_iter(json_object_get(result, "errors_by_kind"));
    g_autofree char *figure =
        first != NULL ? g_strdup_printf("%" G_GUINT64_FORMAT " errors, first %s (%s)",
                                        sample->errors, json_object_iter_key(first),
                                        result_text(json_object_iter_value(first), "first"))
                      : g_strdup_printf("p99 was %.1f ms", sample->p99_ms);
    switch (outcome) {
    case RAMP_STEP_EMPTY:
        return g_strdup("no action fell within the step");
    case RAMP_STEP_GENERATOR:
        return g_strdup_printf(
            "%s, while the generator used %.0f%% of a core and sent %.1f ms late at p99", figure,
            sample->generator_cpu_percent, sample->generator_late_p99_ms);
    default:
        return g_steal_pointer(&figure);
    }
}

/* `result` is NULL for a step that never played. */
static void add_step(climb_t *climb, uint32_t players, ramp_step_t outcome, const char *reason,
                     const json_t *result)
{
    static const char *const keys[] = {
        "actions_per_second", "p50_ms",   "p99_ms", "max_ms", "errors",
        "errors_by_kind",     "generator"};
    json_t *step =
        json_pack("{sI ss}", "players", (json_int_t)players, "outcome", outcome_names[outcome]);
    for (size_t i = 0; result != NULL && i < G_N_ELEMENTS(keys); i++) {
        json_object_set(step, keys[i], json_object_get(result, keys[i]));
    }
    if (outcome != RAMP_STEP_HELD) {
        result_set_text(step, "reason", reason);
        g_free(climb->failure);
        climb->failure = g_strdup(reason);
    }
    json_array_append_new(climb->steps, step);
    fprintf(stderr, "step %zu, of %u players, %s: %s\n", json_array_size(climb->steps), players,
            outcome == RAMP_STEP_HELD ? "held" : "failed", reason);
}

static void show(climb_t *climb, round_t *round)
{
    g_clear_pointer(&climb->shown, round_free);
    climb->shown = round;
}

/* False if the search cannot go on. A step that is cut short shows nothing about its load. */
static bool play_step(climb_t *climb, uint32_t players, GError **error)
{
    g_autoptr(GError) problem = NULL;
    round_failure_t failure = ROUND_NOT_BEGUN;
    g_autoptr(round_t) round = round_play(climb->options, players, &failure, &problem);
    if (vigil_is_interrupted()) {
        if (climb->shown == NULL) {
            show(climb, g_steal_pointer(&round));
        }
        return false;
    }
    if (round == NULL && failure == ROUND_NOT_BEGUN) {
        return FAIL(error, "%s", problem->message);
    }
    if (round == NULL) {
        ramp_step_t outcome = ramp_record(&climb->ramp, &(ramp_sample_t){.errors = 1});
        add_step(climb, players, outcome, problem->message, NULL);
        return true;
    }
    ramp_sample_t sample = sample_of(round->result);
    ramp_step_t outcome = ramp_record(&climb->ramp, &sample);
    g_autofree char *reason = explain(outcome, &sample, round->result);
    add_step(climb, players, outcome, reason, round->result);
    if (outcome == RAMP_STEP_HELD || climb->ramp.held == 0) {
        show(climb, g_steal_pointer(&round));
    }
    return true;
}

static char *summarise(const climb_t *climb)
{
    const ramp_t *ramp = &climb->ramp;
    GString *text = g_string_new(NULL);
    if (ramp->held > 0) {
        g_string_printf(text, "%u players held", ramp->held);
    } else {
        g_string_assign(text, "No step held");
    }
    g_string_append_printf(text, " within a p99 of %.0f ms. ", ramp->max_p99_ms);
    static const char *const causes[] = {
        [RAMP_LIMIT_UNKNOWN] = "The search was cut short, so the server may hold more.",
        [RAMP_LIMIT_SERVER] = "The server was the limit.",
        [RAMP_LIMIT_GENERATOR] = "The generator was the limit, so the server may hold more.",
        [RAMP_LIMIT_CEILING] = "That is the ceiling, not the server's limit: raise --players.",
    };
    g_string_append(text, causes[ramp_limit(ramp)]);
    if (climb->failure != NULL) {
        g_string_append_printf(text, " At %u, %s.", ramp->failed, climb->failure);
    }
    return g_string_free(text, FALSE);
}

static void append_steps(GString *text, const json_t *steps)
{
    g_string_append_printf(text, "\n%-4s %8s %9s %9s %9s %7s  %s\n", "step", "players", "a second",
                           "p50 ms", "p99 ms", "errors", "outcome");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        g_string_append_printf(text, "%-4zu %8.0f ", i + 1, result_number(step, "players"));
        if (isnan(result_number(step, "p99_ms"))) {
            g_string_append_printf(text, "%s\n", result_text(step, "reason"));
            continue;
        }
        g_string_append_printf(text, "%9.1f %9.2f %9.2f %7.0f  %s\n",
                               result_number(step, "actions_per_second"),
                               result_number(step, "p50_ms"), result_number(step, "p99_ms"),
                               result_number(step, "errors"), result_text(step, "outcome"));
    }
}

static void add_findings(const climb_t *climb, round_t *round)
{
    const ramp_t *ramp = &climb->ramp;
    g_autofree char *summary = summarise(climb);
    json_t *json = json_object();
    result_set_count(json, "max_players", ramp->held);
    result_set_text(json, "limit", limit_names[ramp_limit(ramp)]);
    result_set_count(json, "ceiling", ramp->ceiling);
    result_set_figure(json, "max_p99_ms", ramp->max_p99_ms);
    result_set_text(json, "summary", summary);
    json_object_set(json, "steps", climb->steps);
    json_object_set_new(round->result, "ramp", json);
    json_object_set_new(round->result, "interrupted", json_boolean(vigil_is_interrupted()));

    GString *text = g_string_new(round->text);
    append_steps(text, climb->steps);
    g_string_append_printf(text, "\n%s\n", summary);
    g_free(round->text);
    round->text = g_string_free(text, FALSE);
}

static void search(climb_t *climb, GError **error)
{
    while (play_step(climb, ramp_next(&climb->ramp), error) && ramp_next(&climb->ramp) > 0) {
        let_recover(climb);
        if (vigil_is_interrupted()) {
            return;
        }
    }
}

round_t *climb_run(const load_options_t *options, GError **error)
{
    climb_t climb = {.options = options,
                     .ramp = {.ceiling = options->plan.players,
                              .max_p99_ms = (double)options->thresholds.max_p99_ms}};
    if (!round_check_seats(options, error) ||
        !round_count_guests(options, &climb.guests_before, error)) {
        return NULL;
    }
    climb.steps = json_array();
    g_autoptr(GError) loss = NULL;
    search(&climb, &loss);
    if (climb.shown == NULL) {
        const char *reason = loss != NULL ? loss->message : climb.failure;
        error_set(error, "%s", reason != NULL ? reason : "interrupted before play began");
    } else {
        add_findings(&climb, climb.shown);
        if (loss != NULL) {
            result_set_text(climb.shown->result, "error", loss->message);
        }
    }
    json_decref(climb.steps);
    g_free(climb.failure);
    return climb.shown;
}
