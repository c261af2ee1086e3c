/* `warren load` against a real server whose world fights back, or has floors. */
#include "tests/load/fair.h"
#include "tests/load/wilds.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"

TestSuite(load_parts, .timeout = TEST_TIMEOUT_S);

static server_t *serve(scratch_t *scratch, const char *world)
{
    return server_start(scratch_write(scratch, "world.yaml", world), scratch_path(scratch, "data"),
                        "--shards", "2", "--set", "limits.commands_per_second=0");
}

/* Plays short runs, each without errors, until every one of `keys` has been above 0. */
static void play_until(const server_t *server, const char *scenario, const char *const *keys)
{
    while (*keys != NULL) {
        g_autoptr(outcome_t) outcome =
            program_run("load", "--data", server->data, "--players", "12", "--rate", "40",
                        "--duration", "700ms", "--scenario", scenario, "--json");
        cr_assert_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
        g_autoptr(json_t) report = outcome_json(outcome);
        json_object_update(report, json_object_get(report, "by_action"));
        for (; *keys != NULL; keys++) {
            const json_t *value = json_object_get(report, *keys);
            if (!json_is_object(value) && json_integer_value(value) == 0) {
                break;
            }
        }
    }
}

static void check(const char *world, const char *scenario, const char *const *keys)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, world);
    play_until(server, scenario, keys);
    server_stop(server);
    g_autoptr(outcome_t) audit = program_run("audit", "--data", server->data);
    cr_assert_eq(audit->status, 0, "%s%s", audit->out, audit->err);
}

Test(load_parts, combat_kills_loots_wields_and_dies)
{
    check(WILDS, "combat", (const char *[]){"kills", "loot", "wield", "deaths", NULL});
}

Test(load_parts, pursuit_is_followed_across_shards)
{
    check(WILDS, "pursuit", (const char *[]){"disengage", "pursuits_across_shards", NULL});
}

Test(load_parts, mixed_has_both)
{
    check(WILDS, "mixed", (const char *[]){"kills", "pursuits", "say", NULL});
}

Test(load_parts, grid_walks_sits_rides_and_uses_things)
{
    check(FAIR, "grid", (const char *[]){"steps", "sit", "ride", "use", NULL});
}

Test(load_parts, a_crowd_teleports_across_shards)
{
    check(FAIR, "teleport", (const char *[]){"teleports_across_shards", "handoffs", NULL});
}

Test(load_parts, mixed_walks_to_what_it_gets_and_teleports)
{
    check(FAIR, "mixed", (const char *[]){"approach", "get", "teleports", NULL});
}

Test(load_parts, a_teleport_that_outlasts_the_run_is_waited_for)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(server_t) server = serve(scratch, FAIR);
    g_autoptr(outcome_t) outcome = program_run("load", "--data", server->data, "--players", "1",
                                               "--duration", "1ms", "--scenario", "teleport");
    assert_contains(outcome->out, "1 teleports (1 across shards)");
    assert_contains(outcome->out, "handoffs   1 ");
}
