#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    HEADS_COUNTED_MS = 2000
};

TestSuite(audience, .timeout = TEST_TIMEOUT_S);

/* The gateway's pace depends on it. */
Test(audience, counts_the_listeners_on_every_gateway)
{
    g_autoptr(stage_t) stage = stage_new("rooms: [{id: hall}]");
    puppet_t *ada = puppet_create_at(stage, 0, "Ada");
    puppet_t *bo = puppet_create_at(stage, 0, "Bo");
    puppet_t *cy = puppet_create_at(stage, 1, "Cy");
    puppet_do(ada, "say hello");
    cr_assert_eq(bo->audience, 3);
    cr_assert_eq(cy->audience, 3);
    puppet_do(cy, "look");
    cr_assert_eq(cy->audience, 1);
}

Test(audience, of_a_channel_includes_the_other_gateways_players)
{
    g_autoptr(stage_t) stage = stage_new("rooms: [{id: hall}]");
    puppet_t *ada = puppet_create_at(stage, 0, "Ada");
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    stage_advance(stage, HEADS_COUNTED_MS);
    puppet_do(ada, "chat hello");
    assert_contains(puppet_read(bo), "[chat] Ada: hello");
    cr_assert_eq(bo->audience, 2);
}
