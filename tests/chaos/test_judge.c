#include "tests/chaos/court.h"
#include "tests/support/isle.h"
#include "tests/support/suite.h"

static void walk(const char *direction, const char *to, Warren__Code code)
{
    court_ask(ADA, ACTION_GO, direction, NULL);
    court_show(ADA, to, NOTHING);
    court_answer(ADA, code);
}

static void set_up(void)
{
    court_open(ISLE);
    judge_enrol(court.judge, court_report(ADA, "hall", FIRST_HOPS, NOTHING));
    judge_enrol(court.judge, court_report(BO, "hall", FIRST_HOPS, NOTHING));
    court_show(ADA, "hall", ITEMS({"ruby#1", NULL, 1}, {"coin#1", NULL, 10}, {"sack#1", NULL, 1}));
}

TestSuite(judge, .init = set_up, .fini = court_close, .timeout = TEST_TIMEOUT_S);

Test(judge, honest_play_has_no_findings)
{
    walk("east", "yard", OK);
    walk("east", "yard", OK); /* A loop, which is no hop and stores nothing. */
    judge_welcome(court.judge, ADA, court.last_id - 1);
    walk("west", "hall", OK);
    court_act(ADA, ACTION_GET, "sack#1", NULL);
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    court_act(ADA, ACTION_PUT, "ruby#1", "sack#1");
    court_act(ADA, ACTION_GIVE, "sack#1", BO);
    court_act(BO, ACTION_GET, "coin#1", NULL);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS + 2, NOTHING));
    judge_bot(court.judge,
              court_report(BO, "hall", FIRST_HOPS,
                           ITEMS({"sack#1", BO, 1}, {"ruby#1", "sack#1", 1}, {"coin#2", BO, 1})));
    court_find_floor("hall", ITEMS({"coin#1", NULL, 9}));
    judge_conclude(court.judge);
    court_expect(0, 0);
    cr_assert_eq(judge_counts(court.judge).acknowledged, 7);
    cr_assert_eq(judge_counts(court.judge).item_moves, 5);
    cr_assert_eq(judge_counts(court.judge).unanswered, 0);
}

Test(judge, a_lost_move_is_found_once_at_the_next_snapshot)
{
    walk("down", "cave", OK);
    court_show(ADA, "hall", NOTHING);
    court_expect(1, 0);
    walk("down", "cave", OK);
    judge_bot(court.judge, court_report(ADA, "cave", FIRST_HOPS + 1, NOTHING));
    court_expect(1, 0);
}

Test(judge, a_move_that_was_shown_and_then_undone_is_lost)
{
    court_ask(ADA, ACTION_GO, "down", NULL);
    court_show(ADA, "cave", NOTHING);
    court_show(ADA, "hall", NOTHING);
    court_expect(1, 0);
}

Test(judge, a_move_must_be_as_its_reply_says)
{
    walk("down", "hall", OK);
    court_expect(1, 0);
    walk("down", "cave", WARREN__CODE__UNAVAILABLE);
    court_expect(1, 1);
}

Test(judge, hops_show_moves_that_the_room_does_not)
{
    walk("down", "cave", OK);
    walk("up", "hall", OK);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS, NOTHING));
    court_expect(1, 0);
    judge_bot(court.judge, court_report(BO, "hall", FIRST_HOPS + 2, NOTHING));
    court_expect(1, 1);
}

Test(judge, only_a_room_with_a_capacity_turns_back_or_displaces)
{
    walk("up", "hall", WARREN__CODE__FULL);
    walk("up", "attic", OK);
    court_show(ADA, "hall", NOTHING);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS + 3, NOTHING));
    court_expect(0, 0);
    walk("down", "hall", WARREN__CODE__FULL);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS + 4, NOTHING));
    court_expect(0, 1);
}

Test(judge, a_welcome_must_cover_the_last_durable_request)
{
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    court_act(ADA, ACTION_SAY, NULL, NULL);
    judge_welcome(court.judge, ADA, court.last_id - 1);
    court_expect(0, 0);
    judge_welcome(court.judge, ADA, court.last_id - 2);
    court_expect(1, 0);
}

Test(judge, a_lost_get_or_drop_is_found_once_at_the_next_snapshot)
{
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    court_show(ADA, "hall", NOTHING);
    court_show(ADA, "hall", NOTHING);
    court_expect(1, 0);
    court_act(ADA, ACTION_GET, "sack#1", NULL);
    court_act(ADA, ACTION_DROP, "sack#1", NULL);
    court_show(ADA, "hall", ITEMS({"sack#1", ADA, 1}));
    court_expect(2, 0);
    assert_contains(court.findings->lines->pdata[0], "@bot.1 has 0 of ruby#1");
}

Test(judge, an_unanswered_get_explains_one_coin_and_not_two)
{
    court_ask(ADA, ACTION_GET, "coin#1", NULL);
    court_show(ADA, "hall", NOTHING);
    court_show(ADA, "hall", ITEMS({"coin#2", ADA, 1}));
    court_expect(0, 0);
    court_answer(ADA, OK);
    court_show(ADA, "hall", ITEMS({"coin#2", ADA, 2}));
    court_expect(0, 1);
}

Test(judge, a_refused_get_must_not_have_happened)
{
    court_ask(ADA, ACTION_GET, "ruby#1", NULL);
    court_answer(ADA, WARREN__CODE__NOT_FOUND);
    court_show(ADA, "hall", ITEMS({"ruby#1", ADA, 1}));
    court_expect(0, 1);
}

Test(judge, a_gift_is_in_doubt_only_until_its_receiver_has_acted_since)
{
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    court_ask(ADA, ACTION_GIVE, "ruby#1", BO);
    court_show(BO, "hall", ITEMS({"ruby#1", BO, 1}));
    court_answer(ADA, OK);
    court_show(BO, "hall", NOTHING); /* It may have been taken before the gift. */
    court_expect(0, 0);
    court_act(BO, ACTION_GET, "sack#1", NULL);
    court_show(BO, "hall", ITEMS({"sack#1", BO, 1}));
    court_expect(1, 0);
}

Test(judge, replies_to_different_bots_may_come_in_any_order)
{
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    court_ask(ADA, ACTION_DROP, "ruby#1", NULL);
    court_act(BO, ACTION_GET, "ruby#1", NULL);
    court_answer(ADA, OK);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS, NOTHING));
    judge_bot(court.judge, court_report(BO, "hall", FIRST_HOPS, ITEMS({"ruby#1", BO, 1})));
    judge_conclude(court.judge);
    court_expect(0, 0);
}

Test(judge, what_was_dropped_or_packed_must_be_there_at_the_end)
{
    court_act(ADA, ACTION_GET, "sack#1", NULL);
    court_act(ADA, ACTION_GET, "coin#1", NULL);
    court_act(ADA, ACTION_PUT, "coin#1", "sack#1");
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    court_act(ADA, ACTION_DROP, "ruby#1", NULL);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS, ITEMS({"sack#1", ADA, 1})));
    court_find_floor("hall", ITEMS({"coin#1", NULL, 9}));
    judge_conclude(court.judge);
    court_expect(2, 0);
}

Test(judge, an_item_in_two_places_is_duplicated)
{
    court_act(ADA, ACTION_GET, "ruby#1", NULL);
    judge_bot(court.judge, court_report(ADA, "hall", FIRST_HOPS, ITEMS({"ruby#1", ADA, 1})));
    court_find_floor("hall", ITEMS({"ruby#1", NULL, 1}));
    judge_conclude(court.judge);
    court_expect(0, 1);
}
