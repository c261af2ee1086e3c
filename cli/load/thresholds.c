#include "cli/load/thresholds.h"

#include "cli/load/result.h"

#include <math.h>

typedef enum {
    BOUND_AT_MOST,
    BOUND_AT_LEAST,
} bound_t;

typedef struct {
    const char *name;
    bound_t bound;
    double limit;
    double value; /* NAN, which meets nothing, if it was not measured. */
    const char *unit;
} check_t;

static void add(json_t *list, check_t check)
{
    bool is_upper = check.bound == BOUND_AT_MOST;
    bool is_met = is_upper ? check.value <= check.limit : check.value >= check.limit;
    g_autofree char *value = isnan(check.value)
                                 ? g_strdup("not measured")
                                 : g_strdup_printf("%.10g%s", check.value, check.unit);
    g_autofree char *text = g_strdup_printf("%s (%s %.10g%s)", value, is_upper ? "limit" : "needs",
                                            check.limit, check.unit);
    json_array_append_new(list, json_pack("{ss sb sf so? ss}", "name", check.name, "met", is_met,
                                          "limit", check.limit, "value",
                                          isnan(check.value) ? NULL : json_real(check.value),
                                          "text", text));
}

static void add_errors(json_t *list, const thresholds_t *thresholds, const json_t *result)
{
    check_t check = {"max-errors", BOUND_AT_MOST, thresholds->max_errors,
                     result_number(result, "errors"), ""};
    if (thresholds->errors_are_percent) {
        double percent = 100 * check.value / fmax(result_number(result, "sent"), 1);
        check.value = ceil(percent * RESULT_STEPS_IN_ONE) / RESULT_STEPS_IN_ONE;
        check.unit = "%";
    }
    add(list, check);
}

/* These hold for every run, and are listed only when they are missed. */
static void add_essentials(json_t *list, const json_t *result)
{
    if (!(result_number(result, "actions") > 0)) {
        add(list, (check_t){"actions", BOUND_AT_LEAST, 1, 0, ""});
    }
    if (result_is_true(result, "ended_early")) {
        add(list, (check_t){"players-left", BOUND_AT_LEAST, 1, 0, ""});
    }
}

static json_t *check_all(const thresholds_t *thresholds, const json_t *result)
{
    json_t *list = json_array();
    bool has_measured = result_number(result, "actions") > 0;
    add_essentials(list, result);
    if (thresholds->min_players > 0) {
        double held = result_number(json_object_get(result, "ramp"), "max_players");
        add(list, (check_t){"min-players", BOUND_AT_LEAST, thresholds->min_players, held, ""});
    }
    if (thresholds->max_p50_ms > 0) {
        double p50 = has_measured ? result_number(result, "p50_ms") : NAN;
        add(list, (check_t){"max-p50", BOUND_AT_MOST, (double)thresholds->max_p50_ms, p50, " ms"});
    }
    if (thresholds->max_p99_ms > 0) {
        double p99 = has_measured ? result_number(result, "p99_ms") : NAN;
        add(list, (check_t){"max-p99", BOUND_AT_MOST, (double)thresholds->max_p99_ms, p99, " ms"});
    }
    if (thresholds->min_rate > 0) {
        double rate = result_number(result, "actions_per_second");
        add(list, (check_t){"min-rate", BOUND_AT_LEAST, thresholds->min_rate, rate, " a second"});
    }
    add_errors(list, thresholds, result);
    return list;
}

bool thresholds_judge(const thresholds_t *thresholds, json_t *result)
{
    json_t *list = check_all(thresholds, result);
    bool is_ok = json_object_get(result, "error") == NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        is_ok = is_ok && result_is_true(json_array_get(list, i), "met");
    }
    json_object_set_new(result, "thresholds", list);
    json_object_set_new(result, "ok", json_boolean(is_ok));
    return is_ok;
}

char *thresholds_text(const json_t *result)
{
    GString *text = g_string_new(NULL);
    const json_t *list = json_object_get(result, "thresholds");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *check = json_array_get(list, i);
        g_string_append_printf(text, "%-10s %s: %s\n",
                               result_is_true(check, "met") ? "met" : "MISSED",
                               result_text(check, "name"), result_text(check, "text"));
    }
    g_string_append(text, result_is_true(result, "ok") ? "passed\n" : "FAILED\n");
    return g_string_free(text, FALSE);
}
