/* Reports, ramps, thresholds and users' own bots, against a real server. */
#include "cli/load/result.h"
#include "tests/load/long_run.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"

#include <signal.h>

TestSuite(load_results, .timeout = TEST_TIMEOUT_S);

static const char hall[] =
    "world: {name: 'A <b>hall</b>', start: hall}\nrooms: [{id: hall}, {id: nook, capacity: 1}]\n";

static server_t *serve_hall(scratch_t *scratch, const char *setting)
{
    return server_start(scratch_write(scratch, "world.yaml", hall), scratch_path(scratch, "data"),
                        "--set", setting);
}

#define UNHURRIED "limits.commands_per_second=0"

static json_t *result_of(outcome_t *taken, int status)
{
    g_autoptr(outcome_t) outcome = taken;
    cr_assert_eq(outcome->status, status, "%s%s", outcome->out, outcome->err);
    return outcome_json(outcome);
}

#define load(server, status, ...) \
    result_of(program_run("load", "--data", (server)->data, "--json", __VA_ARGS__), status)

static char *read_page(const char *path)
{
    char *html = NULL;
    cr_assert(g_file_get_contents(path, &html, NULL, NULL));
    assert_contains(html, "</html>");
    cr_assert_null(strstr(html, "<script"));
    cr_assert_null(strstr(html, "nan"));
    return html;
}

static json_int_t count_of(const json_t *result, const char *table, const char *row,
                           const char *key)
{
    return json_count(json_object_get(json_object_get(result, table), row), key);
}

Test(load_results, the_example_plays_harbors_own_verb)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server =
        server_start("worlds/harbor", scratch_path(scratch, "data"), "--shards", "2");
    /* Every gambler has a first turn within its longest think time. */
    g_autoptr(json_t) result =
        load(server, 0, "--scenario", "examples/bots.yaml", "--players", "20", "--duration", "2s");
    cr_assert_eq(count_of(result, "by_action", "bones scores", "actions"), 6);
    cr_assert_eq(json_count(result, "errors"), 0);
}

Test(load_results, what_a_bot_did_not_expect_is_an_error_and_the_page_shows_it_as_text)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server = serve_hall(scratch, UNHURRIED);
    const char *bots = scratch_write(scratch, "bots.yaml",
                                     "bots:\n- name: a\n  think: 10ms\n  order: sequence\n"
                                     "  on_login: [{line: get moon}]\n"
                                     "  actions:\n"
                                     "  - {line: say Hello, expect_text: HELLO, label: <script>}\n"
                                     "  - {line: look, expect_text: <img>}\n"
                                     "  - {line: dance}\n"
                                     "  - {line: who, expect: not_allowed}\n"
                                     "  - {line: get moon, expect: not_found}\n");
    const char *path = scratch_path(scratch, "report.html");
    g_autoptr(json_t) result = load(server, 1, "--scenario", bots, "--players", "2", "--duration",
                                    "100ms", "--report", path);
    cr_assert_eq(json_count(result, "sent"), 20);
    cr_assert_eq(count_of(result, "by_action", "<script>", "actions"), 4);
    cr_assert_eq(count_of(result, "by_action", "get", "refused"), 4);
    cr_assert_eq(count_of(result, "errors_by_kind", "not_found", "count"), 2);
    cr_assert_eq(count_of(result, "errors_by_kind", "text_missing", "count"), 4);
    cr_assert_eq(count_of(result, "errors_by_kind", "unknown_verb", "count"), 4);
    cr_assert_eq(count_of(result, "errors_by_kind", "unexpected_ok", "count"), 4);

    g_autofree char *html = read_page(path);
    assert_contains(html, "A &lt;b&gt;hall&lt;/b&gt;");
    assert_contains(html, "&lt;img&gt;");
    assert_contains(html, "Missed</span><span><b>max-errors</b> 14 (limit 0)");
}

Test(load_results, starting_rooms_must_exist_and_have_space)
{
    static const char *const cases[][2] = {
        {"hal", "bots.yaml:1: start: unknown room 'hal'; did you mean 'hall'?"},
        {"nook", "the starting rooms of 'a' cannot hold"},
    };
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server = serve_hall(scratch, UNHURRIED);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("bots: [{name: a, start: %s, actions: [{line: look}]}]", cases[i][0]);
        g_autoptr(json_t) result =
            load(server, 1, "--scenario", scratch_write(scratch, "bots.yaml", text));
        assert_contains(result_text(result, "error"), cases[i][1]);
    }
}

Test(load_results, the_warm_up_is_not_measured_and_the_series_adds_up)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server = serve_hall(scratch, UNHURRIED);
    g_autoptr(json_t) result = load(server, 0, "--scenario", "chat", "--players", "4", "--rate",
                                    "50", "--warm-up", "100ms", "--duration", "300ms");
    cr_assert_eq(json_count(result, "actions"), 60);
    cr_assert_eq(json_count(result, "lines_heard"), 80 * 3);
    const json_t *series = json_object_get(result, "series");
    json_int_t actions = 0;
    for (size_t i = 0; i < json_array_size(series); i++) {
        actions += json_count(json_array_get(series, i), "actions");
    }
    cr_assert_eq(actions, 60);
}

#define RAMP \
    "--ramp", "--scenario", "chat", "--duration", "50ms", "--warm-up", "0s", "--max-p99", "1h"

Test(load_results, a_ramp_says_when_it_reached_its_ceiling)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server = serve_hall(scratch, UNHURRIED);
    g_autoptr(json_t) result = load(server, 0, RAMP, "--players", "3");
    const json_t *ramp = json_object_get(result, "ramp");
    cr_assert_eq(json_count(ramp, "max_players"), 3);
    cr_assert_str_eq(result_text(ramp, "limit"), "ceiling");
}

Test(load_results, a_ramp_finds_where_the_server_stops_taking_players)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server = serve_hall(scratch, "limits.connections=5");
    const char *path = scratch_path(scratch, "report.html");
    g_autoptr(json_t) result =
        load(server, 1, RAMP, "--players", "32", "--min-players", "6", "--report", path);
    const json_t *ramp = json_object_get(result, "ramp");
    cr_assert_eq(json_count(ramp, "max_players"), 5);
    cr_assert_eq(json_count(result, "players"), 5);
    cr_assert_str_eq(result_text(ramp, "limit"), "server");
    g_autofree char *html = read_page(path);
    assert_contains(html, "<b>min-players</b> 5 (needs 6)");
    assert_contains(html, "cannot log in");
}

Test(load_results, an_interrupted_run_writes_its_page)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    g_autoptr(server_t) server = serve_hall(scratch, UNHURRIED);
    const char *path = scratch_path(scratch, "report.html");
    long_run_t run = long_run_start("--data", server->data, "--scenario", "chat", "--report", path);
    kill(run.pid, SIGTERM);
    json_decref(long_run_report(&run, 0));
    g_autofree char *html = read_page(path);
    assert_contains(html, "Passed (interrupted)");
}

Test(load_results, a_path_that_cannot_be_written_is_refused_before_the_server_is_sought)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *data = scratch_path(scratch, "nowhere");
    const char *bots =
        scratch_write(scratch, "bots.yaml", "bots: [{name: a, actions: [{line: look}]}]");
    const char *cases[][2] = {{scratch_path(scratch, "no/report.html"), "cannot write the report"},
                              {scratch_path(scratch, ""), "Is a directory"},
                              {bots, "would overwrite the scenario"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        outcome_expect(
            program_run("load", "--data", data, "--scenario", bots, "--report", cases[i][0]), 1,
            cases[i][1]);
    }
}

Test(load_results, a_run_that_never_began_replaces_an_older_page)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *path = scratch_write(scratch, "report.html", "Passed");
    outcome_expect(
        program_run("load", "--data", scratch_path(scratch, "nowhere"), "--report", path), 1,
        "nowhere");
    g_autofree char *html = read_page(path);
    assert_contains(html, ">Failed<");
}
