#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(items, .timeout = TEST_TIMEOUT_S);

Test(items, are_named_by_any_word_or_keyword_in_any_case)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const names[] = {"ruby",   "RED",    "Gem",         "red gem",        "the ruby",
                                 "rubies", "hall#1", "(red)-RUBY!", "RED \u2014 Ruby"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        cr_assert_str_eq(puppet_do(ada, "get %s", names[i]), "You get a red ruby.\n");
        cr_assert_str_eq(puppet_do(ada, "drop %s", names[i]), "You drop a red ruby.\n");
    }
    const char *const strangers[] = {"rub", "blue ruby", "ruby#1", "2.ruby", "...",
                                     "ada", "0.ruby",    "@ruby",  "all ?",  "all \U0001F511"};
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        puppet_do(ada, "get %s", strangers[i]);
        cr_assert_eq(ada->code, WARREN__CODE__NOT_FOUND, "%s", strangers[i]);
    }
}

Test(items, go_to_exactly_one_of_two_who_reach_at_once)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    puppet_type(ada, "get ruby");
    puppet_type(bo, "get ruby");
    stage_settle(stage);
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    cr_assert_eq(bo->code, WARREN__CODE__NOT_FOUND);
    assert_contains(puppet_read(bo), "Ada gets a red ruby.\n");
}

Test(items, stacks_split_and_join_without_changing_the_total)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "get 3 coins"), "You get a gold coin (x3).\n");
    puppet_do(ada, "get 4 coins");
    cr_assert_str_eq(puppet_do(ada, "i"), "You are carrying:\n  a gold coin (x7)\n");
    assert_contains(puppet_do(ada, "drop 8 coins"), "only 7");
    puppet_do(ada, "drop 0 coins");
    cr_assert_eq(ada->code, WARREN__CODE__BAD_REQUEST);
    puppet_do(ada, "drop 99999999999999999999 coins");
    cr_assert_eq(ada->code, WARREN__CODE__NOT_FOUND);
    puppet_do(ada, "junk 2 coins");
    puppet_do(ada, "drop coins");
    assert_contains(puppet_do(ada, "look"), "a gold coin here. (x8)");

    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->destroyed, 2);
    cr_assert_eq(audit->items, 12);
}

Test(items, nest_and_come_out_again)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get all");
    cr_assert_str_eq(puppet_do(ada, "put ruby in pouch"), "You put a red ruby in a pouch.\n");
    puppet_do(ada, "put pouch sack");
    assert_contains(puppet_do(ada, "i"), "  a sack\n    a pouch\n      a red ruby\n");
    assert_contains(puppet_do(ada, "look in pouch"), "a red ruby");
    cr_assert_str_eq(puppet_do(ada, "get gem from pouch"), "You get a red ruby from a pouch.\n");
    assert_contains(puppet_do(ada, "get gem from pouch"), "not in there");
}

Test(items, a_refusal_changes_nothing)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get all");
    puppet_do(ada, "east");
    puppet_do(ada, "get all keys");
    puppet_do(ada, "west");
    puppet_do(ada, "put 2 keys in pouch");
    puppet_do(ada, "put pouch in sack");
    g_autofree char *before = g_strdup(puppet_do(ada, "i"));

    const struct {
        const char *line;
        Warren__Code code;
    } refused[] = {
        {"get anvil", WARREN__CODE__NOT_ALLOWED},
        {"put 3 coins in pouch", WARREN__CODE__FULL},
        {"put sack in sack", WARREN__CODE__NOT_ALLOWED},
        {"put sack in pouch", WARREN__CODE__NOT_ALLOWED},
        {"put coin in ruby", WARREN__CODE__NOT_ALLOWED},
        {"put ruby in barrel", WARREN__CODE__NOT_FOUND},
        {"put ruby", WARREN__CODE__BAD_REQUEST},
        {"put ruby in", WARREN__CODE__BAD_REQUEST},
        {"give ruby to ada", WARREN__CODE__NOT_ALLOWED},
        {"give ruby to nobody", WARREN__CODE__NOT_FOUND},
        {"junk sack", WARREN__CODE__NOT_ALLOWED},
        {"juggle ruby", WARREN__CODE__UNKNOWN_VERB},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        puppet_do(ada, "%s", refused[i].line);
        cr_assert_eq(ada->code, refused[i].code, "%s: %s", refused[i].line, ada->read);
    }
    cr_assert_str_eq(puppet_do(ada, "i"), before);
}

Test(items, are_given_only_to_players_who_are_awake)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    puppet_do(ada, "get all");
    puppet_do(ada, "put ruby in pouch");
    cr_assert_str_eq(puppet_do(ada, "give pouch to BO"), "You give a pouch to Bo.\n");
    assert_contains(puppet_do(bo, "i"), "Ada gives a pouch to you.\n");
    assert_contains(bo->read, "  a pouch\n    a red ruby\n");

    puppet_do(bo, "quit");
    puppet_do(ada, "give sack to bo");
    cr_assert_eq(ada->code, WARREN__CODE__NOT_FOUND);
}

Test(items, a_player_carries_at_most_500)
{
    g_autofree char *world = isle_with("{item: ruby}", "{item: ruby, quantity: 501}");
    g_autoptr(stage_t) stage = stage_new(world);
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "get all rubies"), "You cannot carry more than 500 things.");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    puppet_do(ada, "get ruby");
    cr_assert_eq(ada->code, WARREN__CODE__FULL);
    puppet_do(ada, "down");
    assert_contains(puppet_do(ada, "i"), "a red ruby (x500)");
}

Test(items, containers_nest_at_most_eight_deep)
{
    g_autofree char *world = isle_with("{item: sack}", "{item: sack, quantity: 10}");
    g_autoptr(stage_t) stage = stage_new(world);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get all sacks");
    for (int inner = 4; inner < 12; inner++) {
        puppet_do(ada, "put hall#%d in hall#%d", inner, inner + 1);
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s", ada->read);
    }
    assert_contains(puppet_do(ada, "put hall#12 in hall#13"), "at most 8 deep");
}

Test(items, keep_their_order_across_a_restart)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get sack");
    puppet_do(ada, "get ruby");
    puppet_do(ada, "get pouch");
    stage_crash(stage, NULL);
    cr_assert_str_eq(puppet_do(puppet_connect(stage, "Ada"), "i"),
                     "You are carrying:\n  a sack\n  a red ruby\n  a pouch\n");
}

Test(items, whose_template_is_gone_are_kept_and_can_be_emptied)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get all");
    puppet_do(ada, "put ruby in pouch");

    stage_crash(stage, "rooms: [{id: hall}]");
    ada = puppet_connect(stage, "Ada");
    assert_contains(puppet_do(ada, "i"), "  a pouch\n    a red ruby\n");
    cr_assert_str_eq(puppet_do(ada, "get ruby from pouch"), "You get a red ruby from a pouch.\n");

    stage_crash(stage, ISLE);
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "look ruby"), "It glows.");
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->destroyed, 0);
}

Test(items, can_be_handled_by_structured_actions)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = "get";
    action.target = "hall#2";
    action.has_quantity = true;
    action.quantity = 4;
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = 10;
    request.body_case = WARREN__REQUEST__BODY_ACTION;
    request.action = &action;
    puppet_send(ada, &request);
    cr_assert_str_eq(puppet_await(ada, 2), "You get a gold coin (x4).\n");
}

Test(items, can_have_prepositions_and_numbers_in_their_names)
{
    g_autoptr(stage_t) stage =
        stage_new("items:\n"
                  "- {id: gift, name: a gift from home, capacity: 5}\n"
                  "- {id: ship, name: a ship in a bottle}\n"
                  "- {id: pole, name: a 10 foot pole}\n"
                  "rooms: [{id: shop, loot: [{item: gift}, {item: ship}, {item: pole}]}]\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const cases[][2] = {
        {"get gift from home", "You get a gift from home.\n"},
        {"get 10 foot pole", "You get a 10 foot pole.\n"},
        {"look ship in a bottle", "ship in a bottle"},
        {"get ship in a bottle", "You get a ship in a bottle.\n"},
        {"put ship in a bottle in gift from home", "You put a ship in a bottle in a gift"},
        {"look in gift from home", "  a ship in a bottle"},
        {"get ship from gift from home", "You get a ship in a bottle from a gift"},
        {"look at me", "Ada"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(puppet_do(ada, "%s", cases[i][0]), cases[i][1]);
        cr_assert_eq(ada->code, WARREN__CODE__OK, "%s: %s", cases[i][0], ada->read);
    }
}
