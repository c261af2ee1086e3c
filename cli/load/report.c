#include "cli/load/report.h"

#include "messages/config.pb-c.h"

#include <inttypes.h>
#include <math.h>

enum {
    SATURATED_CPU_PERCENT = 85,
    SATURATED_LATENESS_MS = 10,
    IDLE_PERCENT_MAX = 25,
};

static double seconds_of(const tally_t *tally)
{
    return (double)MAX(tally->elapsed_us, 1) / G_USEC_PER_SEC;
}

static double per_second(const tally_t *tally, uint64_t count)
{
    return (double)count / seconds_of(tally);
}

static double cpu_percent(const tally_t *tally)
{
    return 100 * per_second(tally, (uint64_t)tally->cpu_us) / G_USEC_PER_SEC;
}

static bool is_saturated(const tally_t *tally)
{
    return cpu_percent(tally) > SATURATED_CPU_PERCENT ||
           histogram_percentile_ms(&tally->lateness, 99) > SATURATED_LATENESS_MS;
}

GStrv report_warnings(const swarm_plan_t *plan, const tally_t *tally)
{
    static const Warren__Limits defaults = WARREN__LIMITS__INIT;
    GPtrArray *warnings = g_ptr_array_new();
    if (is_saturated(tally)) {
        g_ptr_array_add(warnings, g_strdup("The generator was saturated or short of CPU, so the "
                                           "latencies include its own delay."));
    }
    if (plan->rate > defaults.commands_per_second) {
        g_ptr_array_add(warnings, g_strdup_printf("A server slows each player to %u commands a "
                                                  "second, unless limits.commands_per_second is "
                                                  "raised.",
                                                  defaults.commands_per_second));
    }
    if (tally->idle * 100 > tally->sent * IDLE_PERCENT_MAX) {
        g_ptr_array_add(warnings, g_strdup_printf("On %" PRIu64 "%% of their turns, bots had "
                                                  "nothing to do and only looked around.",
                                                  tally->idle * 100 / tally->sent));
    }
    if (tally->stranded > 0) {
        g_ptr_array_add(warnings, g_strdup_printf("%u of %u bots ended in a room with no exit.",
                                                  tally->stranded, plan->players));
    }
    if (tally->retired == plan->players) {
        g_ptr_array_add(warnings, g_strdup("The run ended early: every player was disconnected."));
    }
    g_ptr_array_add(warnings, NULL);
    return (GStrv)g_ptr_array_free(warnings, FALSE);
}

static void append_row(GString *text, const tally_t *tally, const char *name, const score_t *score)
{
    g_string_append_printf(
        text, "%-10s %9" PRIu64 " %9.1f %8" PRIu64 " %7" PRIu64 " %9.2f %9.2f %9.2f\n", name,
        score_actions(score), per_second(tally, score_actions(score)),
        score->verdicts[VERDICT_REFUSED], score->verdicts[VERDICT_FAILED],
        histogram_percentile_ms(&score->latency, 50), histogram_percentile_ms(&score->latency, 99),
        histogram_percentile_ms(&score->latency, 100));
}

static void append_table(GString *text, const tally_t *tally)
{
    g_string_append_printf(text, "%-10s %9s %9s %8s %7s %9s %9s %9s\n", "action", "count",
                           "a second", "refused", "errors", "p50 ms", "p99 ms", "max ms");
    for (action_kind_t kind = 0; kind < ACTION_COUNT; kind++) {
        if (tally->by_action[kind].latency.count > 0) {
            append_row(text, tally, action_table[kind].name, &tally->by_action[kind]);
        }
    }
    append_row(text, tally, "all", &tally->total);
}

char *report_fights_text(const fights_t *fights)
{
    return g_strdup_printf(
        "%" PRIu64 " kills, %" PRIu64 " deaths, %" PRIu64 " pursuits (%" PRIu64 " across shards)",
        fights->kills, fights->deaths, fights->pursuits, fights->pursuits_across);
}

char *report_travels_text(const travels_t *travels)
{
    return g_strdup_printf(
        "%" PRIu64 " steps, %" PRIu64 " rides, %" PRIu64 " teleports (%" PRIu64 " across shards)",
        travels->steps, travels->rides, travels->teleports, travels->teleports_across);
}

char *report_text(const swarm_plan_t *plan, const tally_t *tally)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: %u players, %g a second each, %.1f s%s\n\n", plan->scenario->name,
                    plan->players, plan->rate, seconds_of(tally),
                    tally->interrupted ? " (interrupted)" : "");
    append_table(text, tally);
    g_string_append_printf(text, "\nhandoffs   %" PRIu64 " (%.1f a second)\n", tally->handoffs,
                           per_second(tally, tally->handoffs));
    g_autofree char *fights = report_fights_text(&tally->fights);
    g_string_append_printf(text, "fights     %s\n", fights);
    g_autofree char *travels = report_travels_text(&tally->travels);
    g_string_append_printf(text, "floors     %s\n", travels);
    g_string_append_printf(text, "links      %" PRIu64 " disconnects, %" PRIu64 " resumes\n",
                           tally->disconnects, tally->resumes);
    g_string_append_printf(text, "idle turns %" PRIu64 "\n", tally->idle);
    g_string_append_printf(text,
                           "generator  %.0f%% of a core; sent late by %.2f ms at p99, %.2f ms at "
                           "most\n",
                           cpu_percent(tally), histogram_percentile_ms(&tally->lateness, 99),
                           histogram_percentile_ms(&tally->lateness, 100));
    g_string_append_printf(text, "errors     %" PRIu64 "\n", tally->errors);
    for (guint i = 0; i < tally->error_kinds->len; i++) {
        const error_kind_t *kind = &g_array_index(tally->error_kinds, error_kind_t, i);
        g_string_append_printf(text, "  %s: %" PRIu64 " (first: %s)\n", kind->name, kind->count,
                               kind->first);
    }
    return g_string_free(text, FALSE);
}

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_figure(json_t *object, const char *key, double figure)
{
    json_object_set_new(object, key, json_real(round(figure * 1000) / 1000));
}

static json_t *score_json(const tally_t *tally, const score_t *score)
{
    json_t *json = json_object();
    set_count(json, "actions", score_actions(score));
    set_figure(json, "actions_per_second", per_second(tally, score_actions(score)));
    set_count(json, "refused", score->verdicts[VERDICT_REFUSED]);
    set_count(json, "errors", score->verdicts[VERDICT_FAILED]);
    set_figure(json, "p50_ms", histogram_percentile_ms(&score->latency, 50));
    set_figure(json, "p99_ms", histogram_percentile_ms(&score->latency, 99));
    set_figure(json, "max_ms", histogram_percentile_ms(&score->latency, 100));
    return json;
}

static json_t *actions_json(const tally_t *tally)
{
    json_t *json = json_object();
    for (action_kind_t kind = 0; kind < ACTION_COUNT; kind++) {
        if (tally->by_action[kind].latency.count > 0) {
            json_object_set_new(json, action_table[kind].name,
                                score_json(tally, &tally->by_action[kind]));
        }
    }
    return json;
}

static json_t *errors_json(const tally_t *tally)
{
    json_t *json = json_object();
    for (guint i = 0; i < tally->error_kinds->len; i++) {
        const error_kind_t *kind = &g_array_index(tally->error_kinds, error_kind_t, i);
        json_object_set_new(
            json, kind->name,
            json_pack("{sI ss}", "count", (json_int_t)kind->count, "first", kind->first));
    }
    return json;
}

static json_t *generator_json(const tally_t *tally)
{
    json_t *json = json_pack("{sb}", "saturated", is_saturated(tally));
    set_figure(json, "cpu_percent", cpu_percent(tally));
    set_figure(json, "late_p99_ms", histogram_percentile_ms(&tally->lateness, 99));
    set_figure(json, "late_max_ms", histogram_percentile_ms(&tally->lateness, 100));
    return json;
}

static json_t *warnings_json(const swarm_plan_t *plan, const tally_t *tally)
{
    g_auto(GStrv) warnings = report_warnings(plan, tally);
    json_t *json = json_array();
    for (char **warning = warnings; *warning != NULL; warning++) {
        json_array_append_new(json, json_string(*warning));
    }
    return json;
}

json_t *report_json(const swarm_plan_t *plan, const tally_t *tally)
{
    json_t *json =
        json_pack("{ss sI sf sb}", "scenario", plan->scenario->name, "players",
                  (json_int_t)plan->players, "rate", plan->rate, "interrupted", tally->interrupted);
    set_figure(json, "seconds", seconds_of(tally));
    set_count(json, "sent", tally->sent);
    json_object_update_new(json, score_json(tally, &tally->total));
    set_count(json, "errors", tally->errors);
    set_count(json, "handoffs", tally->handoffs);
    set_count(json, "kills", tally->fights.kills);
    set_count(json, "deaths", tally->fights.deaths);
    set_count(json, "pursuits", tally->fights.pursuits);
    set_count(json, "pursuits_across_shards", tally->fights.pursuits_across);
    set_count(json, "steps", tally->travels.steps);
    set_count(json, "rides", tally->travels.rides);
    set_count(json, "teleports", tally->travels.teleports);
    set_count(json, "teleports_across_shards", tally->travels.teleports_across);
    set_count(json, "disconnects", tally->disconnects);
    set_count(json, "resumes", tally->resumes);
    set_count(json, "idle", tally->idle);
    set_count(json, "stranded", tally->stranded);
    json_object_set_new(json, "by_action", actions_json(tally));
    json_object_set_new(json, "errors_by_kind", errors_json(tally));
    json_object_set_new(json, "generator", generator_json(tally));
    json_object_set_new(json, "warnings", warnings_json(plan, tally));
    return json;
}
