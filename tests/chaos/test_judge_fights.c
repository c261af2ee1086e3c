#include "tests/chaos/court.h"
#include "tests/load/wilds.h"
#include "tests/support/suite.h"

#define COINS(count)         \
    {                        \
        "coin#1", ADA, count \
    }

enum {
    DROPS_LAST_MS = 1000,
};

/* Ada is in the field, with 50 coins. */
static void set_up(void)
{
    court_open(WILDS);
    judge_enrol(court.judge, court_report(ADA, "field", FIRST_HOPS, ITEMS(COINS(50))));
    court_show(ADA, "field", ITEMS(COINS(50), {"purse#1", NULL, 1}, {"knife#1", NULL, 1}));
}

TestSuite(judge_fights, .init = set_up, .fini = court_close, .timeout = TEST_TIMEOUT_S);

static void die(void)
{
    Warren__Occurrence death = {.kind = "death", .target = ADA};
    judge_event(
        court.judge, ADA,
        &(Warren__Event){.body_case = WARREN__EVENT__BODY_OCCURRENCE, .occurrence = &death});
}

static void score(uint64_t deaths)
{
    court_ask(ADA, ACTION_SCORE, NULL, NULL);
    judge_reply(court.judge, ADA,
                &(Warren__Reply){.body_case = WARREN__REPLY__BODY_SCORE,
                                 .score = &(Warren__Score){.deaths = deaths}});
}

Test(judge_fights, a_kit_is_on_the_books)
{
    court_expect(0, 0);
    court_show(ADA, "field", ITEMS(COINS(49)));
    court_expect(1, 0);
}

Test(judge_fights, a_death_explains_one_hop_and_one_toll_whether_or_not_it_was_told)
{
    die();
    court_show(ADA, "camp", ITEMS(COINS(45)));
    court_ask(ADA, ACTION_GO, "east", NULL);
    court_show(ADA, "camp", ITEMS(COINS(41)));
    court_answer(ADA, OK);
    score(2);
    judge_bot(court.judge, court_report(ADA, "camp", FIRST_HOPS + 3, ITEMS(COINS(41))));
    judge_conclude(court.judge);
    court_expect(0, 0);
}

Test(judge_fights, a_death_that_was_told_must_stand_and_counts_once)
{
    score(1);
    court_expect(0, 1);
    die();
    court_show(ADA, "field", ITEMS(COINS(50)));
    court_expect(1, 1);
}

Test(judge_fights, a_death_explains_neither_a_lost_item_nor_more_money)
{
    court_act(ADA, ACTION_GET, "knife#1", NULL);
    die();
    court_show(ADA, "camp", ITEMS(COINS(51)));
    court_expect(1, 1);
}

Test(judge_fights, what_looked_like_a_death_is_a_loss_if_the_score_has_none)
{
    court_show(ADA, "camp", ITEMS(COINS(50)));
    court_expect(0, 0);
    score(0);
    court_expect(1, 0);
    court_show(ADA, "camp", ITEMS(COINS(49)));
    score(0);
    court_expect(2, 0);
}

Test(judge_fights, a_toll_that_meets_an_unanswered_drop_is_settled_by_the_next_snapshot)
{
    court_ask(ADA, ACTION_DROP, "coin#1", NULL);
    court_show(ADA, "camp", ITEMS(COINS(45)));
    court_answer(ADA, OK); /* In the camp, as it turns out. */
    score(1);
    court_ask(ADA, ACTION_GO, "east", NULL);
    court_show(ADA, "field", ITEMS(COINS(44)));
    court_answer(ADA, OK);
    score(1);
    judge_bot(court.judge, court_report(ADA, "field", FIRST_HOPS + 2, ITEMS(COINS(44))));
    judge_conclude(court.judge);
    court_expect(0, 0);
}

Test(judge_fights, a_toll_is_taken_inside_containers_too)
{
    court_act(ADA, ACTION_GET, "purse#1", NULL);
    court_act(ADA, ACTION_PUT, "coin#1", "purse#1");
    die();
    judge_bot(court.judge,
              court_report(ADA, "camp", FIRST_HOPS + 1, ITEMS(COINS(45), {"purse#1", ADA, 1})));
    judge_conclude(court.judge);
    court_expect(0, 0);
}

Test(judge_fights, only_what_is_equipped_can_break_and_it_spills_its_contents)
{
    judge_enrol(court.judge, court_report(BO, "field", FIRST_HOPS,
                                          ITEMS({"vest#1", BO, 1}, {"coin#2", "vest#1", 20})));
    court_show(BO, "field",
               ITEMS({"vest#1", BO, 1}, {"coin#2", "vest#1", 20}, {"knife#2", NULL, 1}));
    court_act(BO, ACTION_LOOT, "knife#2", NULL);
    court_act(BO, ACTION_WIELD, "knife#2", NULL);
    court_show(BO, "field", ITEMS({"coin#2", BO, 20}));
    court_expect(0, 0);
    court_act(ADA, ACTION_GET, "knife#1", NULL);
    court_show(ADA, "field", ITEMS(COINS(50)));
    court_expect(1, 0);
}

Test(judge_fights, a_drop_may_be_gone_with_its_contents_only_once_its_time_is_up)
{
    court_act(ADA, ACTION_GET, "purse#1", NULL);
    court_act(ADA, ACTION_PUT, "coin#1", "purse#1");
    court_act(ADA, ACTION_DROP, "purse#1", NULL);
    court.now_ms = 1;
    court_act(ADA, ACTION_GET, "knife#1", NULL);
    court_ask(ADA, ACTION_GO, "down", NULL);
    court_show(ADA, "burrow", ITEMS(COINS(49), {"knife#1", ADA, 1}));
    court_answer(ADA, OK);
    court_act(ADA, ACTION_DROP, "knife#1", NULL);
    court.now_ms = DROPS_LAST_MS;
    judge_bot(court.judge, court_report(ADA, "burrow", FIRST_HOPS + 1, ITEMS(COINS(49))));
    judge_conclude(court.judge);
    court_expect(1, 0);
    assert_contains(court.findings->lines->pdata[0], "burrow has 0 of knife#1");
}
