#include "tests/support/puppet.h"
#include "tests/support/suite.h"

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
