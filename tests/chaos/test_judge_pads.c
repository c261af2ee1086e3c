#include "tests/chaos/court.h"
#include "tests/load/fair.h"
#include "tests/support/suite.h"

static void set_up(void)
{
    court_open(FAIR);
    judge_enrol(court.judge, court_report(ADA, "parlour", FIRST_HOPS, NOTHING));
}

TestSuite(judge_pads, .init = set_up, .fini = court_close, .timeout = TEST_TIMEOUT_S);

Test(judge_pads, a_teleport_is_one_hop_that_may_come_long_after_its_reply)
{
    court_act(ADA, ACTION_TELEPORT, "booth#1", NULL);
    court_show(ADA, "parlour", NOTHING);
    court_show(ADA, "yard", NOTHING);
    judge_bot(court.judge, court_report(ADA, "yard", FIRST_HOPS + 1, NOTHING));
    court_expect(0, 0);
    judge_bot(court.judge, court_report(ADA, "yard", FIRST_HOPS + 2, NOTHING));
    court_expect(0, 1);
}

Test(judge_pads, a_teleport_that_is_undone_is_found)
{
    court_act(ADA, ACTION_TELEPORT, "booth#1", NULL);
    court_show(ADA, "yard", NOTHING);
    court_act(ADA, ACTION_WALK, NULL, NULL);
    court_show(ADA, "parlour", NOTHING);
    court_expect(1, 0);
}
