#include "tests/support/inspect.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    RESET_MS = 60000
};

TestSuite(loot, .timeout = TEST_TIMEOUT_S);

static puppet_t *ada_in_the_yard(stage_t *stage)
{
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "east");
    return ada;
}

static json_int_t seed_of_yard(stage_t *stage)
{
    g_autoptr(json_t) state = inspect_room(stage, "yard");
    return json_count(state, "seed");
}

Test(loot, appears_once_per_window_whatever_restarts_and_visits)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_in_the_yard(stage);
    puppet_do(ada, "get all keys");
    json_int_t seed = seed_of_yard(stage);
    for (int i = 0; i < 5; i++) {
        stage_advance(stage, RESET_MS / 10);
        stage_crash(stage, NULL);
        ada = puppet_connect(stage, "Ada");
        puppet_do(ada, "west");
        assert_lacks(puppet_do(ada, "east"), "key");
    }
    cr_assert_eq(seed_of_yard(stage), seed);

    stage_advance(stage, RESET_MS / 2);
    cr_assert_str_eq(puppet_read(ada), "An iron key appears.\nAn iron key appears.\n");
    cr_assert_neq(seed_of_yard(stage), seed);
}

Test(loot, is_topped_up_and_never_piles_up)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_in_the_yard(stage);
    puppet_do(ada, "get key");
    puppet_do(ada, "get 2 coins from sack");
    stage_advance(stage, 10 * RESET_MS);
    assert_contains(puppet_do(ada, "look"), "an iron key here. (x2)");
    assert_contains(puppet_do(ada, "look in sack"), "a gold coin (x5)");
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->created, 14 + 8 + 3);
}

Test(loot, is_made_once_when_fifty_enter_a_cold_room_together)
{
    enum {
        CROWD = 50
    };
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        crowd[i] = puppet_create_at(stage, i % STAGE_GATEWAYS, name);
    }
    for (size_t i = 0; i < CROWD; i++) {
        puppet_type(crowd[i], "east");
    }
    stage_settle(stage);
    g_autoptr(json_t) state = inspect_room(stage, "yard");
    const json_t *entities = json_object_get(state, "entities");
    cr_assert_eq(json_array_size(entities), CROWD + 3);
}

Test(loot, does_not_reset_where_nobody_is)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = ada_in_the_yard(stage);
    puppet_do(ada, "get all");
    puppet_do(ada, "west");
    stage_advance(stage, 5 * RESET_MS);
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->created, 14 + 8);

    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "east"), "an iron key here. (x2)");
}
