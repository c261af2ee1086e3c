#include "tests/actors/counter.h"
#include "tests/support/inspect.h"
#include "tests/support/play.h"
#include "tests/support/suite.h"

enum {
    PAUSE_MS = 2000,
    PATIENCE_MS = 300000,
    FIGHT_MS = 20000,
};

static const char FAIR[] =
    "world: {start: fair}\n"
    "rules:\n"
    "  combat: {players_fight: true}\n"
    "  players:\n"
    "    money: 100\n"
    "    carries: [{item: sword}, {item: bag, contents: [{item: ruby}]}, {item: pin, quantity: "
    "2}]\n"
    "items:\n"
    "- {id: coin, name: a coin, currency: true}\n"
    "- {id: sword, name: a sword, weapon: {damage: 500}}\n"
    "- {id: bag, name: a bag, capacity: 5}\n"
    "- {id: ruby, name: a ruby}\n"
    "- {id: pin, name: a pin}\n"
    "rooms: [{id: fair, exits: [{direction: north, to: lane}]}, {id: lane}]\n";

static const char KIT[] =
    "You are carrying:\n  a sword\n  a bag\n    a ruby\n  a pin (x2)\n  a coin (x100)\n";

static stage_t *stage;
static puppet_t *ada;
static puppet_t *bob;

static void agree(void)
{
    counter_works(ada, "trade bob", "You ask Bob to trade.\n");
    counter_works(bob, "trade ada", "Ada asks you to trade. To agree: trade Ada\n");
}

static void meet_on(stage_t *fresh)
{
    stage = fresh;
    ada = puppet_create(stage, "Ada");
    bob = puppet_create(stage, "Bob");
    agree();
}

static void meet(void)
{
    meet_on(stage_new(FAIR));
}

static void part(void)
{
    g_clear_pointer(&stage, stage_free);
}

/* Ada has accepted 30 coins for her bag. */
static void bargain(void)
{
    counter_works(ada, "offer bag", "You offer a bag (holding 1).\n");
    counter_works(bob, "offer 30 coins", "You offer a coin (x30).\n");
    counter_works(ada, "accept", "You accept the trade, and wait for Bob.\n");
}

static void assert_swapped(bool is_swapped)
{
    counter_works(ada, "inventory", is_swapped ? "a coin (x130)" : "a coin (x100)");
    cr_assert_eq(strstr(ada->read, "ruby") == NULL, is_swapped);
    counter_works(bob, "inventory", is_swapped ? "a coin (x70)" : "a coin (x100)");
    cr_assert_eq(strstr(bob->read, "ruby") != g_strrstr(bob->read, "ruby"), is_swapped);
}

TestSuite(trade, .fini = part, .timeout = TEST_TIMEOUT_S);

Test(trade, swaps_money_and_containers_once_both_accept)
{
    meet();
    bargain();
    puppet_read(bob);
    cr_assert_str_eq(puppet_do(bob, "trade"), "Your trade with Ada, round 3:\n"
                                              "  Bob offers:\n"
                                              "    a coin (x30)\n"
                                              "  Ada has accepted, and offers:\n"
                                              "    a bag (holding 1)\n"
                                              "      a ruby\n");
    assert_swapped(false);
    counter_repeat(bob, "accept");
    assert_contains(puppet_read(ada), "Bob completes a trade with you.\n");
    assert_swapped(true);
    counter_refuses(ada, "accept", "You are not trading.");

    counter_works(bob, "drop 2.bag", "");
    g_auto(GStrv) bags = inspect_ids(stage, "fair", "bag");
    g_autoptr(json_t) history = stage_admin(stage, "history %s", bags[0]);
    g_autofree char *text = json_dumps(history, 0);
    g_autofree char *lower = g_ascii_strdown(text, -1);
    assert_contains(lower, "\"trade\"");
}

Test(trade, swaps_parts_of_like_stacks)
{
    meet();
    counter_repeat(ada, "offer 10 coins");
    counter_works(ada, "withdraw 3 coins", "You withdraw a coin (x3).");
    counter_works(bob, "offer coins", "a coin (x100)");
    counter_works(bob, "trade", "a coin (x7)");
    counter_works(ada, "accept", "");
    counter_works(bob, "accept", "You complete a trade with Ada.");
    counter_works(ada, "inventory", "a coin (x193)");
    counter_works(bob, "inventory", "a coin (x7)");
    audit_report_free(stage_audit(stage));
}

Test(trade, shows_nothing_of_what_is_locked_away)
{
    meet_on(counter_stage(FAIR, "capacity: 5", "capacity: 5, starts_locked: true"));
    counter_works(ada, "offer bag", "(locked)");
    assert_lacks(puppet_do(bob, "trade"), "ruby");
}

Test(trade, says_why_it_refuses)
{
    meet();
    puppet_t *cyd = puppet_create(stage, "Cyd");
    counter_refuses(cyd, "offer pin", "You are not trading.");
    counter_refuses(cyd, "trade cyd", "yourself");
    counter_refuses(cyd, "trade dan", "Nobody here");
    counter_refuses(cyd, "trade ada", "Ada is trading with somebody else.");
    counter_refuses(ada, "trade cyd", "You are trading already.");
    counter_refuses(ada, "accept", "Nothing is on offer.");
    counter_refuses(ada, "accept soon", "Try: accept [ROUND]");
    counter_refuses(ada, "offer 101 coins", "only 100");
    counter_refuses(ada, "offer ruby", "Get a ruby from a bag first.");
    counter_refuses(ada, "withdraw pin", "not offered");
    counter_works(ada, "wield sword", "");
    counter_refuses(ada, "offer sword", "Remove a sword first.");
    counter_works(ada, "offer 2 pins", "");
    counter_refuses(ada, "offer pin", "already");
    counter_works(bob, "trade cancel", "You call off the trade.");
    counter_works(cyd, "trade with ada", "");
    counter_refuses(cyd, "trade ada", "asked already");
    counter_refuses(cyd, "offer pin", "Ada has not agreed");
    counter_works(ada, "trade cancel", "You decline to trade with Cyd.");
}

Test(trade, clears_both_acceptances_at_any_change)
{
    static const char *const changes[] = {
        "offer pin",      "withdraw bag", "drop bag",   "give sword to bob", "wield sword",
        "put pin in bag", "drop 1 coin",  "junk sword", "get ruby from bag",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        meet();
        counter_works(ada, "offer bag", "");
        counter_works(ada, "offer sword", "");
        counter_works(ada, "offer 5 coins", "");
        counter_works(bob, "accept", "");
        counter_works(ada, changes[i], "");
        stage_settle(stage);
        assert_contains(puppet_read(bob), i == 1 ? "withdraws" : "offer");
        counter_works(ada, "accept", "wait for Bob");
        part();
    }
}

Test(trade, keeps_an_acceptance_while_other_things_change)
{
    meet();
    bargain();
    counter_works(ada, "drop pin", "");
    counter_works(bob, "wield sword", "");
    counter_works(bob, "accept", "You complete");
}

Test(trade, refuses_an_accept_that_crosses_a_swap)
{
    meet();
    bargain();
    puppet_type(ada, "get ruby from bag");
    stage_settle(stage);
    counter_works(ada, "accept", "");
    counter_refuses(bob, "accept", "a bag (empty)");
    counter_refuses(bob, "accept", "has changed");
    counter_refuses(bob, "accept 3", "To take it as it is: accept 4");
    assert_lacks(puppet_read(ada), "complete");
    stage_advance(stage, PAUSE_MS);
    counter_works(bob, "accept", "You complete");
}

Test(trade, refuses_an_accept_that_arrives_together_with_a_swap)
{
    meet();
    bargain();
    stage_doom(stage, WARREN__ENVELOPE__BODY_COMMAND, FATE_HOLD);
    puppet_type(ada, "get ruby from bag");
    stage_settle(stage);
    puppet_type(bob, "accept");
    stage_settle(stage);
    stage_release(stage);
    cr_assert_eq(bob->code, WARREN__CODE__NOT_ALLOWED);
    counter_works(bob, "accept 4", "wait for Ada");
}

Test(trade, moves_nothing_if_either_cannot_carry_it)
{
    meet_on(counter_stage(FAIR, "quantity: 2", "quantity: 496"));
    counter_refuses(ada, "offer all", "at most 50");
    g_autofree char *before = g_strdup(puppet_do(ada, "inventory"));
    bargain();
    counter_refuses(bob, "accept", "You cannot carry more than 500 things.");
    cr_assert_str_eq(puppet_do(ada, "inventory"), before);
    counter_works(bob, "offer 2 pins", "");
    counter_works(bob, "accept", "");
    counter_works(ada, "accept", "You complete");
    assert_swapped(true);
    audit_report_free(stage_audit(stage));
}

Test(trade, ends_when_a_player_leaves_or_drops_the_link)
{
    meet();
    bargain();
    counter_works(ada, "north", "");
    counter_refuses(bob, "accept", "The trade is off: Ada is leaving.");
    part();

    meet();
    bargain();
    puppet_drop(ada);
    stage_settle(stage);
    counter_refuses(bob, "accept", "The trade is off");
    cr_assert_str_eq(puppet_do(bob, "inventory"), KIT);
}

Test(trade, ends_when_a_player_dies)
{
    meet();
    bargain();
    counter_works(bob, "wield sword", "");
    counter_works(bob, "attack ada", "");
    stage_advance(stage, FIGHT_MS);
    counter_refuses(bob, "accept", "The trade is off: Ada has fallen.");
}

Test(trade, ends_when_patience_runs_out)
{
    meet();
    stage_advance(stage, PATIENCE_MS - 1);
    bargain();
    stage_advance(stage, PATIENCE_MS - PAUSE_MS);
    assert_lacks(puppet_read(bob), "is off");
    stage_advance(stage, PAUSE_MS);
    counter_refuses(bob, "accept", "it has waited too long");
    assert_swapped(false);
}

Test(trade, carries_on_when_the_room_moves)
{
    meet();
    bargain();
    g_autoptr(json_t) room = inspect_room(stage, "fair");
    int other = 1 - (int)json_integer_value(json_object_get(room, "shard"));
    json_decref(stage_admin(stage, "move room fair %d", other));
    counter_works(bob, "accept", "You complete");
    assert_swapped(true);
}

Test(trade, is_whole_or_undone_after_a_crash)
{
    for (int commits = 0; commits <= 1; commits++) {
        meet();
        bargain();
        counter_crash(bob, "accept", 0, commits);
        ada = puppet_connect(stage, "Ada");
        bob = puppet_connect(stage, "Bob");
        counter_refuses(bob, "accept", "You are not trading.");
        assert_swapped(commits);
        agree();
        part();
    }
}

Test(trade, gives_clients_the_round_that_accept_takes)
{
    meet();
    bargain();
    g_autoptr(json_t) reply = play_for_reply(bob, "trade");
    json_int_t round = json_count(json_object_get(reply, "catalogue"), "round");
    g_autofree char *stale = g_strdup_printf("accept %d", (int)round - 1);
    play_refused(bob, stale, "round");
    g_autofree char *current = g_strdup_printf("accept %d", (int)round);
    play_ok(bob, current);
    puppet_read(ada);
    assert_swapped(true);
}
