#include "tests/support/pit.h"
#include "tests/support/suite.h"

#define DUMMY "hp: 100000, dodge: 0, accuracy: 0"
#define STURDY "hp: 100000, dodge: 0, accuracy: 100"
#define NO_CRITICALS "critical_damage: 100"

TestSuite(gear, .timeout = TEST_TIMEOUT_S);
TestSuite(statuses, .timeout = TEST_TIMEOUT_S);

Test(gear, is_wielded_worn_swapped_and_removed_durably)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "wield twig"), "You wield a twig.\n");
    cr_assert_str_eq(puppet_do(ada, "wield sword"), "You put away a twig.\nYou wield a sword.\n");
    cr_assert_str_eq(puppet_do(ada, "wear all"), "You wear a vest.\nYou wear a keen ring.\n");
    assert_contains(puppet_do(ada, "wear all"), "nothing more");
    assert_contains(puppet_do(ada, "wear vest"), "already");
    assert_contains(puppet_do(ada, "wear coin"), "You cannot wear a gold coin.");
    assert_contains(puppet_do(ada, "wield moon"), "not carrying");
    assert_contains(puppet_do(ada, "remove bow"), "not wearing or wielding");
    cr_assert_str_eq(puppet_do(ada, "remove ring"), "You remove a keen ring.\n");

    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    assert_contains(puppet_do(ada, "inventory"), "a sword (wielded)\n");
    cr_assert_str_eq(puppet_do(puppet_create(stage, "Bob"), "look ada"),
                     "You see Ada.\nHealth: 1000/1000 hp.\nEquipment:\n"
                     "  wielded: a sword\n  body: a vest (durability 20/20)\n");
}

Test(gear, bonuses_and_modifiers_count_while_it_is_equipped)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.combat = NO_CRITICALS, .foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    assert_contains(puppet_do(ada, "score"), "1-2 damage every 0.80 s");
    puppet_do(ada, "wear all");
    assert_contains(puppet_do(ada, "score"), "13-13 damage every 0.50 s");
    puppet_do(ada, "attack foe");
    play_wait(ada, 5000);
    cr_assert_eq(pit_count(play_wait(ada, 5000), " a foe for 13 "), 10);
    puppet_do(ada, "remove ring");
    assert_contains(puppet_do(ada, "score"), "10-10 damage every 1.00 s");
}

Test(gear, a_critical_hit_doubles_and_always_gets_through_armour)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = DUMMY ", armour: [{absorbs: 10}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    assert_contains(pit_await(ada, "A critical hit!"), " a foe for 1 ");
    puppet_do(ada, "wield sword");
    assert_contains(pit_await(ada, "A critical hit!"), " a foe for 10 ");
    pit_await(ada, "Your blow does a foe no harm.");
}

Test(gear, armour_absorbs_by_type_and_wears_by_as_much_until_it_breaks)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.combat = NO_CRITICALS, .foe = STURDY ", damage: 10, damage_type: fire"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wear vest");
    assert_contains(puppet_do(ada, "score"), "armour 1.");
    puppet_do(ada, "attack foe");
    pit_await(ada, " you for 6 ");
    assert_contains(puppet_do(ada, "inventory"), "a vest (worn, durability 16/20)");
    cr_assert_eq(pit_count(pit_await(ada, "You lose a vest: it breaks!"), " you for 6 "), 4);
    pit_await(ada, " you for 10 ");
}

Test(gear, a_weapon_wears_with_each_hit_and_stays_broken)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield twig");
    puppet_do(ada, "attack foe");
    cr_assert_eq(pit_count(pit_await(ada, "You lose a twig: it breaks!"), " a foe for "), 3);
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    assert_lacks(puppet_do(puppet_connect(stage, "Ada"), "inventory"), "twig");
}

Test(statuses, tick_for_their_turns_and_end)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield fang");
    puppet_do(ada, "attack foe");
    pit_await(ada, "A foe is poisoned!");
    assert_contains(puppet_do(ada, "look"), "engaged, poisoned).");
    cr_assert_eq(pit_count(pit_await(ada, "A foe is no longer poisoned."), "A foe loses 2 "), 3);
}

Test(statuses, give_a_kill_to_their_source)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "hp: 5, dodge: 0"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield fang");
    puppet_do(ada, "attack foe");
    pit_await(ada, "(poisoned, 0/5 hp).\nYou kill a foe!\nYou gain 10 experience.");
}

Test(statuses, are_refreshed_or_not_as_they_say)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.foe = STURDY ", on_hit: [{status: poisoned}, {status: cursed}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    const char *told = pit_await(ada, "You are no longer cursed.");
    cr_assert_eq(pit_count(told, "You lose 1 (cursed"), 30);
    assert_lacks(told, "no longer poisoned");
}

Test(statuses, travel_with_a_player_and_wait_while_it_sleeps)
{
    g_autoptr(stage_t) stage = pit_new(
        (pit_t){.combat = "disengage_chance: 100", .foe = STURDY ", on_hit: [{status: cursed}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You are cursed!");
    puppet_do(ada, "disengage");
    puppet_do(ada, "west");
    cr_assert_eq(pit_count(play_wait(ada, 10000), "You lose 1 "), 10);
    puppet_do(ada, "quit");
    stage_advance(stage, 60000);
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    cr_assert_eq(pit_count(pit_await(ada, "no longer cursed"), "You lose 1 "), 20);
}

Test(statuses, a_pin_stops_moves_but_not_swings)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", on_hit: [{status: netted}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You are netted!");
    assert_contains(puppet_do(ada, "retreat"), "You are pinned.");
    assert_contains(puppet_do(ada, "disengage"), "You are pinned.");
    assert_contains(puppet_do(ada, "west"), "You are pinned, and cannot leave.");
    pit_await(ada, " a foe for ");
}

Test(statuses, a_stagger_stops_swings_and_manoeuvres)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", on_hit: [{status: dazed}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You are dazed!");
    assert_contains(puppet_do(ada, "disengage"), "You are staggered.");
    assert_lacks(play_wait(ada, 10000), " a foe for ");
}

Test(statuses, can_kill_a_player_who_has_got_away)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.players = "hp: 20, dodge: 0",
                                               .combat = "disengage_chance: 100",
                                               .foe = STURDY ", on_hit: [{status: cursed}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You are cursed!");
    puppet_do(ada, "disengage");
    puppet_do(ada, "west");
    assert_contains(pit_await(ada, "You come to in The Camp, with 10 hp."), "You die.");
    assert_lacks(play_wait(ada, 10000), "cursed");
}

Test(statuses, and_gear_that_have_left_the_world_do_no_harm)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", on_hit: [{status: netted}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You are netted!");
    puppet_do(ada, "wear all");
    stage_crash(stage, "rooms: [{id: pit, exits: [{direction: west, to: camp}]}, {id: camp}]\n");
    ada = puppet_connect(stage, "Ada");
    stage_advance(stage, 5000);
    assert_contains(puppet_do(ada, "score"), "1-2 damage");
    cr_assert_str_eq(puppet_do(ada, "remove sword"), "You put away a sword.\n");
}
