#include "cli/load/thresholds.h"

#include "tests/support/program.h"
#include "tests/support/suite.h"

TestSuite(load_thresholds, .timeout = TEST_TIMEOUT_S);

#define RUN \
    "\"sent\": 200, \"actions\": 198, \"actions_per_second\": 50, \"p50_ms\": 2, \"p99_ms\": 30"

static void expect(thresholds_t thresholds, const char *json, bool is_ok, const char *line)
{
    g_autoptr(json_t) result = json_loads(json, 0, NULL);
    cr_assert_eq(thresholds_judge(&thresholds, result), is_ok, "%s", line);
    g_autofree char *text = thresholds_text(result);
    assert_contains(text, line);
}

Test(load_thresholds, a_figure_at_its_limit_passes)
{
    thresholds_t all = {.max_p50_ms = 2, .max_p99_ms = 30, .max_errors = 2, .min_rate = 50};
    expect(all, "{" RUN ", \"errors\": 2}", true, "passed\n");
    expect((thresholds_t){.max_errors = 1, .errors_are_percent = true}, "{" RUN ", \"errors\": 2}",
           true, "met        max-errors: 1%");
}

Test(load_thresholds, each_missed_one_is_named)
{
    const char *clean = "{" RUN ", \"errors\": 0, \"ramp\": {\"max_players\": 7}}";
    expect((thresholds_t){.max_p50_ms = 1}, clean, false, "MISSED     max-p50: 2 ms (limit 1 ms)");
    expect((thresholds_t){.max_p99_ms = 29}, clean, false, "MISSED     max-p99: 30 ms");
    expect((thresholds_t){.min_rate = 50.5}, clean, false, "MISSED     min-rate: 50 a second");
    expect((thresholds_t){.min_players = 8}, clean, false, "MISSED     min-players: 7");
    expect((thresholds_t){0}, "{" RUN ", \"errors\": 1}", false, "MISSED     max-errors: 1");
}

Test(load_thresholds, a_run_that_measured_nothing_or_lost_everyone_never_passes)
{
    const char *empty = "{\"sent\": 0, \"actions\": 0, \"p99_ms\": 0, \"errors\": 0}";
    expect((thresholds_t){0}, empty, false, "MISSED     actions: 0");
    expect((thresholds_t){.max_p99_ms = 5}, empty, false, "MISSED     max-p99: not measured");
    expect((thresholds_t){.max_errors = 99}, "{" RUN ", \"errors\": 5, \"ended_early\": true}",
           false, "MISSED     players-left");
}
