#include "cli/load/report.h"

#include "cli/load/ramp.h"
#include "cli/load/result.h"
#include "messages/config.pb-c.h"

#include <inttypes.h>
#include <math.h>

enum {
    NAME_COLUMNS_MIN = 10,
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
    return cpu_percent(tally) > RAMP_BUSY_CPU_PERCENT ||
           histogram_percentile_ms(&tally->lateness, 99) > SATURATED_LATENESS_MS;
}

static void warn_of_unused_actions(const playbook_t *playbook, const tally_t *tally,
                                   GPtrArray *warnings)
{
    g_autoptr(GString) unused = g_string_new(NULL);
    for (const char *const *label = playbook_labels(playbook); *label != NULL; label++) {
        if (g_tree_lookup(tally->by_action, *label) == NULL) {
            g_string_append_printf(unused, "%s'%s'", unused->len > 0 ? ", " : "", *label);
        }
    }
    if (unused->len > 0) {
        g_ptr_array_add(warnings, g_strdup_printf("No bot ever did %s.", unused->str));
    }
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
    if (plan->playbook != NULL) {
        warn_of_unused_actions(plan->playbook, tally, warnings);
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

static void append_name(GString *text, const char *name, glong width)
{
    g_string_append_printf(text, "%s%*s", name, (int)(width - g_utf8_strlen(name, -1)), "");
}

static void append_figures(GString *text, const tally_t *tally, const score_t *score)
{
    g_string_append_printf(
        text, " %9" PRIu64 " %9.1f %8" PRIu64 " %7" PRIu64 " %9.2f %9.2f %9.2f\n",
        score_actions(score), per_second(tally, score_actions(score)),
        score->verdicts[VERDICT_REFUSED], score->verdicts[VERDICT_FAILED],
        histogram_percentile_ms(&score->latency, 50), histogram_percentile_ms(&score->latency, 99),
        histogram_percentile_ms(&score->latency, 100));
}

static void append_table(GString *text, const tally_t *tally)
{
    GTreeNode *first = g_tree_node_first(tally->by_action);
    glong width = NAME_COLUMNS_MIN;
    for (GTreeNode *each = first; each != NULL; each = g_tree_node_next(each)) {
        width = MAX(width, g_utf8_strlen(g_tree_node_key(each), -1));
    }
    append_name(text, "action", width);
    g_string_append_printf(text, " %9s %9s %8s %7s %9s %9s %9s\n", "count", "a second", "refused",
                           "errors", "p50 ms", "p99 ms", "max ms");
    for (GTreeNode *each = first; each != NULL; each = g_tree_node_next(each)) {
        append_name(text, g_tree_node_key(each), width);
        append_figures(text, tally, g_tree_node_value(each));
    }
    append_name(text, "all", width);
    append_figures(text, tally, &tally->total);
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
    g_string_printf(text, "%s: %u players, ", plan->scenario->name, plan->players);
    if (plan->playbook == NULL) {
        g_string_append_printf(text, "%g a second each, ", plan->rate);
    }
    g_string_append_printf(text, "%.1f s%s\n\n", seconds_of(tally),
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

static void set_latencies(json_t *json, const histogram_t *latency)
{
    result_set_figure(json, "p50_ms", histogram_percentile_ms(latency, 50));
    result_set_figure(json, "p90_ms", histogram_percentile_ms(latency, 90));
    result_set_figure(json, "p99_ms", histogram_percentile_ms(latency, 99));
    result_set_figure(json, "max_ms", histogram_percentile_ms(latency, 100));
}

static json_t *slot_json(const timeline_slot_t *slot, double from_s, double until_s)
{
    json_t *json = json_object();
    result_set_figure(json, "from_s", from_s);
    result_set_figure(json, "until_s", until_s);
    result_set_count(json, "players", slot->players);
    result_set_count(json, "actions", slot->actions);
    result_set_figure(json, "actions_per_second", (double)slot->actions / (until_s - from_s));
    result_set_count(json, "errors", slot->errors);
    if (slot->latency.count > 0) {
        set_latencies(json, &slot->latency);
    }
    return json;
}

static json_t *series_json(const tally_t *tally)
{
    json_t *json = json_array();
    uint32_t count = timeline_count(tally->timeline);
    double slot_s = (double)timeline_slot_us(tally->timeline) / G_USEC_PER_SEC;
    for (uint32_t i = 0; i < count; i++) {
        double until_s = i + 1 < count ? (i + 1) * slot_s : seconds_of(tally);
        json_array_append_new(json,
                              slot_json(timeline_slot(tally->timeline, i), i * slot_s, until_s));
    }
    return json;
}

static json_t *score_json(const tally_t *tally, const score_t *score)
{
    json_t *json = json_object();
    result_set_count(json, "actions", score_actions(score));
    result_set_figure(json, "actions_per_second", per_second(tally, score_actions(score)));
    result_set_count(json, "refused", score->verdicts[VERDICT_REFUSED]);
    result_set_count(json, "errors", score->verdicts[VERDICT_FAILED]);
    set_latencies(json, &score->latency);
    return json;
}

static json_t *actions_json(const tally_t *tally)
{
    json_t *json = json_object();
    GTreeNode *first = g_tree_node_first(tally->by_action);
    for (GTreeNode *each = first; each != NULL; each = g_tree_node_next(each)) {
        json_object_set_new(json, g_tree_node_key(each),
                            score_json(tally, g_tree_node_value(each)));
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
    result_set_figure(json, "cpu_percent", cpu_percent(tally));
    result_set_figure(json, "late_p99_ms", histogram_percentile_ms(&tally->lateness, 99));
    result_set_figure(json, "late_max_ms", histogram_percentile_ms(&tally->lateness, 100));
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
    result_set_figure(json, "seconds", seconds_of(tally));
    result_set_figure(json, "warm_up_seconds", (double)plan->warm_up_ms / 1000);
    json_object_set_new(json, "ended_early", json_boolean(tally->retired == plan->players));
    result_set_count(json, "sent", tally->sent);
    json_object_update_new(json, score_json(tally, &tally->total));
    result_set_count(json, "errors", tally->errors);
    result_set_count(json, "handoffs", tally->handoffs);
    result_set_count(json, "kills", tally->fights.kills);
    result_set_count(json, "deaths", tally->fights.deaths);
    result_set_count(json, "pursuits", tally->fights.pursuits);
    result_set_count(json, "pursuits_across_shards", tally->fights.pursuits_across);
    result_set_count(json, "steps", tally->travels.steps);
    result_set_count(json, "rides", tally->travels.rides);
    result_set_count(json, "teleports", tally->travels.teleports);
    result_set_count(json, "teleports_across_shards", tally->travels.teleports_across);
    result_set_count(json, "disconnects", tally->disconnects);
    result_set_count(json, "resumes", tally->resumes);
    result_set_count(json, "lines_heard", tally->lines_heard);
    result_set_count(json, "idle", tally->idle);
    result_set_count(json, "stranded", tally->stranded);
    json_object_set_new(json, "by_action", actions_json(tally));
    json_object_set_new(json, "errors_by_kind", errors_json(tally));
    json_object_set_new(json, "generator", generator_json(tally));
    json_object_set_new(json, "warnings", warnings_json(plan, tally));
    json_object_set_new(json, "series", series_json(tally));
    return json;
}
