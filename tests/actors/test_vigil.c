#include "tests/support/pit.h"
#include "tests/support/suite.h"

enum {
    SETTLED_MS = 20000,
    LOOKS = 5,
};

TestSuite(vigil, .timeout = TEST_TIMEOUT_S);

Test(vigil, watchful_creatures_that_can_find_no_fight_cost_no_commits)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.foe = "aggressive: true, protected: true", .pal = "assists: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    play_wait(ada, SETTLED_MS);
    json_int_t commits = stage_stat(stage, "stores", "commits");
    for (int i = 0; i < LOOKS; i++) {
        assert_contains(puppet_do(ada, "look"), "a pal");
        play_wait(ada, SETTLED_MS);
    }
    cr_assert_eq(stage_stat(stage, "stores", "commits"), commits);
}

Test(vigil, one_that_assists_joins_a_fight_that_a_later_creature_picks)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.foe = "assists: true, hp: 100000", .pal = "aggressive: true, hp: 100000"});
    puppet_t *ada = pit_enter(stage, "Ada");
    assert_lacks(pit_await(ada, "A pal attacks you!"), "A foe attacks");
    pit_await(ada, "A foe attacks you!");
}
