/* `warren load` against a real server. */
#include "tests/load/long_run.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"

#include <signal.h>

TestSuite(load_command, .timeout = TEST_TIMEOUT_S);

/* Every exit of the quay and the cave crosses shards. */
static const char two_shards[] =
    "world: {name: Test, start: quay}\n"
    "zones: [{id: town, shard: 0}, {id: caves, shard: 1}]\n"
    "items:\n"
    "  - {id: ruby, name: a ruby}\n"
    "  - {id: pouch, name: a pouch, capacity: 2}\n"
    "  - {id: coin, name: a coin, stackable: true}\n"
    "  - {id: anvil, name: an anvil, fixed: true}\n"
    "rooms:\n"
    "  - id: quay\n"
    "    zone: town\n"
    "    exits: [{direction: down, to: cave}, {direction: east, to: nook}]\n"
    "    loot: [{item: ruby}, {item: ruby}, {item: pouch}, {item: coin, quantity: 5},\n"
    "           {item: anvil}, {item: pouch}, {item: coin}]\n"
    "  - id: cave\n"
    "    zone: caves\n"
    "    exits: [{direction: up, to: quay}]\n"
    "    loot: [{id: full, item: pouch}, {item: ruby, inside: full}, {item: ruby}, {item: coin}]\n"
    "  - {id: nook, zone: caves, capacity: 2, exits: [{direction: west, to: quay}]}\n";

static const char trapdoor[] = "world: {name: Test, start: hall}\n"
                               "rooms:\n"
                               "  - {id: hall, exits: [{direction: down, to: pit}]}\n"
                               "  - {id: pit}\n";

enum {
    PLAYERS = 24,
    TURNS = PLAYERS * 20, /* At the rate and for the time that `play` gives. */
};

static server_t *serve(scratch_t *scratch, const char *world)
{
    return server_start(scratch_write(scratch, "world.yaml", world), scratch_path(scratch, "data"),
                        "--shards", "2", "--set", "limits.commands_per_second=0");
}

static json_t *play(const server_t *server, const char *scenario)
{
    g_autoptr(outcome_t) outcome =
        program_run("load", "--data", server->data, "--players", "24", "--rate", "40", "--duration",
                    "500ms", "--scenario", scenario, "--json");
    cr_assert_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
    json_t *report = outcome_json(outcome);
    cr_assert_eq(json_count(report, "players"), PLAYERS);
    cr_assert_eq(json_count(report, "actions"), TURNS);
    cr_assert_eq(json_count(report, "errors"), 0);
    cr_assert_gt(json_number_value(json_object_get(report, "p99_ms")), 0);
    return report;
}

static json_int_t times_done(const json_t *report, const char *action)
{
    const json_t *score = json_object_get(json_object_get(report, "by_action"), action);
    return score != NULL ? json_count(score, "actions") - json_count(score, "refused") : 0;
}

static void stop_and_audit(server_t *server)
{
    server_stop(server);
    g_autoptr(outcome_t) audit = program_run("audit", "--data", server->data);
    cr_assert_eq(audit->status, 0, "%s%s", audit->out, audit->err);
}

Test(load_command, chat_says_a_line_on_every_turn)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    g_autoptr(json_t) report = play(server, "chat");
    cr_assert_eq(times_done(report, "say"), TURNS);
    cr_assert_eq(json_count(report, "handoffs"), 0);
}

Test(load_command, roam_counts_the_moves_that_cross_shards)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    g_autoptr(json_t) report = play(server, "roam");
    cr_assert_gt(json_count(report, "handoffs"), 0);
    cr_assert_eq(json_count(report, "handoffs"), times_done(report, "go"));
    stop_and_audit(server);
}

Test(load_command, items_change_hands_and_the_audit_is_clean)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    g_autoptr(json_t) report = play(server, "items");
    cr_assert_gt(times_done(report, "get"), 0);
    stop_and_audit(server);
}

Test(load_command, bots_are_used_again_with_whatever_they_carry)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    for (int run = 0; run < 2; run++) {
        g_autoptr(json_t) report = play(server, "mixed");
        cr_assert_gt(json_count(report, "handoffs"), 0);
        cr_assert_gt(times_done(report, "say"), 0);
    }
    stop_and_audit(server);
}

Test(load_command, bots_in_a_dead_end_are_reported)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, trapdoor);
    g_autoptr(outcome_t) outcome =
        program_run("load", "--data", server->data, "--players", "5", "--rate", "20", "--duration",
                    "200ms", "--scenario", "roam");
    cr_assert_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
    assert_contains(outcome->out, "handoffs   0");
    assert_contains(outcome->err, "5 of 5 bots ended in a room with no exit");
}

Test(load_command, a_world_without_loot_cannot_play_items)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, trapdoor);
    g_autoptr(outcome_t) outcome =
        program_run("load", "--data", server->data, "--scenario", "items");
    cr_assert_eq(outcome->status, 1);
    assert_contains(outcome->err, "no room in this world has loot");
}

Test(load_command, no_server_is_a_clear_error)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *data = scratch_path(scratch, "nowhere");
    g_autoptr(outcome_t) outcome = program_run("load", "--data", data, "--json");
    cr_assert_eq(outcome->status, 1);
    g_autoptr(json_t) report = outcome_json(outcome);
    assert_contains(json_string_value(json_object_get(report, "error")), data);
    assert_contains(outcome->err, data);
}

Test(load_command, bad_options_are_named)
{
    static const char *const cases[][3] = {
        {"--players", "0", "--players must"},    {"--rate", "nan", "--rate must"},
        {"--per-room", "0", "--per-room must"},  {"--duration", "never", "--duration must"},
        {"--duration", "soon", "--duration: "},  {"--scenario", "dance", "roam"},
        {"--max-p99", "100", "--max-p99: "},     {"--max-errors", "1.5", "--max-errors must"},
        {"--min-rate", "-1", "--min-rate must"}, {"--min-players", "5", "needs --ramp"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(outcome_t) outcome = program_run("load", cases[i][0], cases[i][1]);
        cr_assert_eq(outcome->status, 2);
        assert_contains(outcome->err, cases[i][2]);
    }
}

static long_run_t start_long_run(const server_t *server, const char *patience)
{
    return long_run_start("--data", server->data, "--patience", patience);
}

Test(load_command, ctrl_c_ends_the_run_with_its_report)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    long_run_t run = start_long_run(server, "1ms");
    kill(run.pid, SIGINT);
    g_autoptr(json_t) report = long_run_report(&run, 0);
    cr_assert(json_is_true(json_object_get(report, "interrupted")));
    cr_assert_gt(json_count(report, "actions"), 0);
    cr_assert_eq(json_count(report, "actions"), json_count(report, "sent"));
}

Test(load_command, a_server_that_dies_ends_the_run_with_errors)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    long_run_t run = start_long_run(server, "1ms");
    server_kill(server);
    g_autoptr(json_t) report = long_run_report(&run, 1);
    const json_t *kinds = json_object_get(report, "errors_by_kind");
    cr_assert_eq(json_count(json_object_get(kinds, "disconnected"), "count"), 10);
    cr_assert_eq(json_count(json_object_get(kinds, "not_resumed"), "count"), 10);
    cr_assert_eq(json_count(report, "resumes"), 0);
}

Test(load_command, bots_resume_when_the_server_returns_and_every_request_is_answered)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    long_run_t run = start_long_run(server, "1m");
    server_kill(server);
    long_run_await(&run, " 0 players");
    g_autoptr(server_t) successor = serve(scratch, two_shards);
    long_run_await(&run, " 10 players");
    kill(run.pid, SIGINT);

    g_autoptr(json_t) report = long_run_report(&run, 1);
    cr_assert_eq(json_count(report, "disconnects"), 10);
    cr_assert_eq(json_count(report, "resumes"), 10);
    cr_assert_eq(json_count(report, "errors"), 10, "%s",
                 json_dumps(json_object_get(report, "errors_by_kind"), 0));
    cr_assert_eq(json_count(report, "actions"), json_count(report, "sent"));
    stop_and_audit(successor);
}

Test(load_command, handoffs_are_not_counted_between_rooms_that_have_come_together)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, two_shards);
    long_run_t run = start_long_run(server, "1ms");
    json_decref(server_admin(server, "move", "room", "quay", "1"));
    for (long earlier = -1, handoffs = 0; handoffs != earlier;) {
        earlier = handoffs;
        handoffs = long_run_await(&run, " waiting ");
    }
    kill(run.pid, SIGINT);
    g_autoptr(json_t) report = long_run_report(&run, 0);
    cr_assert_gt(json_count(report, "handoffs"), 0);
    cr_assert_gt(times_done(report, "go"), json_count(report, "handoffs"));
}

Test(load_command, one_bot_with_one_turn_makes_a_handoff)
{
    static const char far_border[] =
        "world: {name: Test, start: hall}\n"
        "zones: [{id: town, shard: 0}, {id: caves, shard: 1}]\n"
        "rooms:\n"
        "  - {id: hall, zone: town, exits: [{direction: east, to: well}]}\n"
        "  - id: well\n"
        "    zone: town\n"
        "    exits: [{direction: west, to: hall}, {direction: down, to: cave}]\n"
        "  - {id: cave, zone: caves, exits: [{direction: up, to: well}]}\n";
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, far_border);
    g_autoptr(outcome_t) outcome =
        program_run("load", "--data", server->data, "--players", "1", "--duration", "1ms");
    assert_contains(outcome->out, "handoffs   1 ");
}
