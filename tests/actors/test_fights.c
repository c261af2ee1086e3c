#include "tests/support/inspect.h"
#include "tests/support/pit.h"
#include "tests/support/suite.h"

#define DUMMY "hp: 100000, accuracy: 0, dodge: 0"
#define KILLER "hp: 100000, accuracy: 100, dodge: 0, damage: 400"

TestSuite(fights, .timeout = TEST_TIMEOUT_S);

Test(fights, one_attack_closes_in_kills_and_earns_experience)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "hp: 8, carries: [{item: twig}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "k foe"), "You attack a foe!\n");
    const char *told = pit_await(ada, "You kill a foe!");
    assert_contains(told, "You close in on a foe (engaged).");
    assert_contains(told, "You gain 10 experience.\nA foe drops a twig.");
    assert_contains(puppet_do(ada, "west"), "The Camp");

    g_autoptr(audit_report_t) audit = stage_audit(stage);
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "score"), "Kills: 1.");
    cr_assert_eq(inspect_count(stage, "pit", "foe"), 0);
}

Test(fights, an_even_fight_lands_about_half_its_swings_at_its_intervals)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.players = "hp: 100000",
                        .foe = "hp: 100000, accuracy: 65, dodge: 25, attack_interval: 2s"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    play_wait(ada, 5000);
    const char *told = play_wait(ada, 400000);
    size_t swings = pit_count(told, "\n");
    cr_assert_eq(swings, 400000 / 800 + 400000 / 2000);
    size_t hits = pit_count(told, " hp)");
    cr_assert(hits > swings * 45 / 100 && hits < swings * 58 / 100, "%zu hits", hits);
    assert_contains(told, "A critical hit!");
    assert_contains(told, "You graze a foe for 1 ");
    assert_contains(told, "You dodge a foe's attack.");
}

Test(fights, are_refused_in_safe_rooms_and_against_the_protected_and_players)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "protected: true, aggressive: true"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    assert_contains(puppet_do(ada, "attack bob"), "safe place");
    puppet_do(ada, "east");
    puppet_do(bob, "east");
    assert_contains(puppet_do(ada, "attack foe"), "protected");
    assert_contains(puppet_do(ada, "attack bob"), "Players cannot attack each other");
    assert_contains(puppet_do(ada, "attack ada"), "yourself");
    assert_contains(puppet_do(ada, "attack moon"), "do not see");
    assert_contains(puppet_do(ada, "attack"), "Attack whom?");
    cr_assert_str_empty(play_wait(ada, 10000));
}

Test(fights, players_fight_where_the_rules_allow)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.combat = "players_fight: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_t *bob = pit_enter(stage, "Bob");
    puppet_do(ada, "wield sword");
    puppet_do(ada, "attack bob");
    assert_contains(pit_await(bob, "Ada kills you!"), " Ada for ");
}

Test(fights, the_aggressive_attack_after_a_beat_and_the_player_fights_back)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "aggressive: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    assert_contains(puppet_do(ada, "west"), "The Camp");
    stage_advance(stage, 10000);
    puppet_do(ada, "east");
    cr_assert_str_empty(play_wait(ada, 900));
    assert_contains(play_wait(ada, 100), "A foe attacks you!");
    pit_await(ada, "You kill a foe!");
}

Test(fights, a_player_is_engaged_as_soon_as_the_aggressive_attack)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "aggressive: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    cr_assert_str_eq(play_wait(ada, 1000), "A foe attacks you!\n");
    assert_contains(puppet_do(ada, "west"), "You must disengage");
}

Test(fights, nobody_is_shown_as_engaged_once_the_fight_is_over)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "hp: 8, accuracy: 0"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, " a foe for ");
    assert_contains(puppet_do(ada, "score"), "Health: 1000/1000 hp, engaged.");
    pit_await(ada, "You kill a foe!");
    assert_contains(puppet_do(ada, "score"), "Health: 1000/1000 hp.");
}

Test(fights, namesakes_are_shown_in_the_order_in_which_they_are_named)
{
    g_autoptr(stage_t) stage =
        stage_new("creatures: [{id: rat, name: a rat, hp: 100}]\n"
                  "rooms: [{id: pit, spawns: [{creature: rat, max_alive: 4, at_once: 4}]}]\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "attack 2.rat");
    assert_contains(puppet_do(ada, "look"), "A rat is here.\n"
                                            "A rat is here, fighting you (100/100 hp, far).\n"
                                            "You see a rat here. (x2)\n");
}

Test(fights, only_creatures_that_assist_join_and_the_player_goes_on_to_them)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "hp: 20", .pal = "assists: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_t *bob = pit_enter(stage, "Bob");
    puppet_do(ada, "attack foe");
    const char *told = pit_await(ada, "You kill a pal!");
    assert_contains(told, "A pal attacks you!");
    assert_contains(told, "You kill a foe!");
    assert_lacks(puppet_read(bob), "You ");

    puppet_do(ada, "west");
    g_autoptr(stage_t) other = pit_new((pit_t){.foe = "hp: 20", .pal = "assists: false"});
    ada = pit_enter(other, "Ada");
    puppet_do(ada, "attack foe");
    assert_lacks(pit_await(ada, "You kill a foe!"), "pal");
}

Test(fights, experience_is_shared_and_raises_levels)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.players = "hp: 50", .foe = "experience: 600"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_t *bob = pit_enter(stage, "Bob");
    puppet_do(ada, "attack foe");
    puppet_do(bob, "attack foe");
    assert_contains(pit_await(ada, "You reach level 3!"), "You gain 300 experience.");
    stage_crash(stage, NULL);
    const char *score = puppet_do(puppet_connect(stage, "Bob"), "score");
    assert_contains(score, "Bob, level 3, with 300 experience (next level at 600).");
    assert_contains(score, "/66 hp");
    assert_contains(score, "accuracy 67");
}

Test(fights, an_engaged_player_must_disengage_and_then_has_a_window_to_leave)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.combat = "disengage_chance: 100", .foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    assert_contains(puppet_do(ada, "west"), "You must disengage");
    play_wait(ada, 5000);
    assert_contains(puppet_do(ada, "flee"), "You disengage.");
    cr_assert(pit_is_at(stage, "@ada", "far"));
    cr_assert_str_empty(play_wait(ada, 4900));

    pit_await(ada, "A foe bears down on you");
    assert_contains(puppet_do(ada, "west"), "You must disengage");
    puppet_do(ada, "disengage");
    assert_contains(puppet_do(ada, "west"), "The Camp");
    assert_contains(puppet_do(ada, "east"), "foe");
    cr_assert_str_empty(play_wait(ada, 4000));
}

Test(fights, a_failed_disengage_exposes_and_cannot_be_repeated_at_once)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.combat = "disengage_chance: 0", .foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    assert_contains(puppet_do(ada, "disengage"), "You fail to break away");
    assert_contains(puppet_do(ada, "score"), "exposed");
    assert_contains(puppet_do(ada, "disengage"), "still off balance");
    assert_contains(puppet_do(ada, "west"), "You must disengage");
    stage_advance(stage, 1000);
    assert_contains(puppet_do(ada, "disengage"), "You fail to break away");
}

Test(fights, a_dead_player_pays_the_toll_and_returns_once)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = KILLER ", on_hit: [{status: cursed}]"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    const char *told = pit_await(ada, "A foe kills you!");
    assert_contains(told, "You drop a gold coin (x10).");
    assert_contains(told, "You come to in The Camp, with 500 hp.\nThe Camp\n");

    g_autoptr(audit_report_t) audit = stage_audit(stage);
    const char *score = puppet_do(puppet_connect(stage, "Ada"), "score");
    assert_contains(score, "Health: 500/1000 hp.");
    assert_contains(score, "Deaths: 1.\nMoney: 90 gold coins.");
    cr_assert_eq(inspect_count(stage, "pit", "coin"), 10);
}

Test(fights, a_player_who_dies_where_the_dead_return_is_out_of_the_fight)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.players = PIT_SURE_PLAYERS ", return_to: pit", .foe = KILLER});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You come to in The Pit");
    cr_assert_str_empty(play_wait(ada, 4000));
    assert_contains(puppet_do(ada, "west"), "The Camp");
}

Test(fights, wounds_heal_outside_fights_and_creatures_catch_up_unwatched)
{
    g_autoptr(stage_t) stage = pit_new(
        (pit_t){.combat = "disengage_chance: 100", .foe = "hp: 100, accuracy: 100, damage: 100"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    assert_lacks(play_wait(ada, 8000), "healed");
    puppet_do(ada, "disengage");
    puppet_do(ada, "west");
    json_int_t hp = pit_number(stage, "@ada", "hp");
    cr_assert_lt(pit_number(stage, "foe", "hp"), 100);
    stage_advance(stage, 5000);
    cr_assert_eq(pit_number(stage, "@ada", "hp"), hp + 50);
    pit_await(ada, "Your wounds have healed.");
    puppet_do(ada, "east");
    cr_assert_eq(pit_number(stage, "foe", "hp"), 100);
}

Test(fights, a_change_to_the_rules_health_takes_effect)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){0});
    puppet_create(stage, "Ada");
    g_autofree char *world = pit_world((pit_t){.players = "hp: 70"});
    stage_crash(stage, world);
    assert_contains(puppet_do(puppet_connect(stage, "Ada"), "score"), "70/70 hp");
}

Test(fights, a_dropped_link_fights_on_is_spared_and_leaves_after_the_grace)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = KILLER ", attack_interval: 1s"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_t *bob = pit_enter(stage, "Bob");
    puppet_do(ada, "attack foe");
    puppet_drop(ada);
    assert_contains(play_wait(bob, 9000), "Ada closes in");
    assert_contains(puppet_do(bob, "look"), "Ada is here, out of touch, fighting a foe (1/1000 hp");
    cr_assert_lt(pit_number(stage, "foe", "hp"), 100000);
    assert_lacks(pit_await(bob, "Ada has left the game."), "kills");

    stage_advance(stage, 60000);
    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "A foe attacks you!");
    assert_contains(puppet_do(ada, "west"), "You must disengage");
    assert_lacks(play_wait(ada, 4900), "A foe");
    cr_assert_eq(pit_number(stage, "@ada", "hp"), 1);
    pit_await(ada, "A foe kills you!");
}

/* Ada is left out of touch, at her last point of health. */
static void drop_link_and_be_spared(puppet_t *ada)
{
    puppet_do(ada, "wield bow");
    puppet_do(ada, "attack foe");
    puppet_drop(ada);
    stage_advance(ada->stage, 8000);
    cr_assert_eq(pit_number(ada->stage, "@ada", "hp"), 1);
}

Test(fights, dropping_the_link_again_and_again_wins_no_fight)
{
    const int64_t absences_ms[] = {3000, 11000};
    for (size_t i = 0; i < G_N_ELEMENTS(absences_ms); i++) {
        g_autoptr(stage_t) stage =
            pit_new((pit_t){.combat = "heal_rate: 0", .foe = KILLER ", attack_interval: 1s"});
        drop_link_and_be_spared(pit_enter(stage, "Ada"));
        json_int_t foe_hp = pit_number(stage, "foe", "hp");
        for (int round = 0; round < 5; round++) {
            puppet_drop(puppet_connect(stage, "Ada"));
            stage_advance(stage, absences_ms[i]);
        }
        cr_assert_eq(pit_number(stage, "foe", "hp"), foe_hp);
    }
}

Test(fights, a_spared_player_is_no_shield_for_others)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.combat = "link_grace: 1h", .foe = KILLER ", attack_interval: 1s"});
    puppet_t *bob = pit_enter(stage, "Bob");
    drop_link_and_be_spared(pit_enter(stage, "Ada"));
    puppet_do(bob, "attack foe");
    pit_await(bob, "A foe kills you!");
}

Test(fights, a_player_who_quits_can_come_back_into_the_fight)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = DUMMY, .pal = "assists: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    puppet_do(ada, "quit");
    stage_advance(stage, 5000);
    ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "A foe is here, fighting you");
    assert_contains(ada->read, "You see a pal here.");
    pit_await(ada, " a foe for ");
}

Test(fights, go_on_across_a_room_move_and_a_restart)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    play_wait(ada, 5000);
    g_autoptr(json_t) moved = stage_admin(stage, "move room pit 0");
    cr_assert_eq(pit_number(stage, "@ada", "shard"), 0);
    puppet_read(ada);
    cr_assert_eq(pit_count(play_wait(ada, 8000), " a foe for "), 10);

    puppet_do(ada, "wield sword");
    stage_crash(stage, NULL);
    stage_advance(stage, 60000);
    ada = puppet_connect(stage, "Ada");
    cr_assert_leq(pit_count(play_wait(ada, 2000), " a foe for "), 2);
    pit_await(ada, " a foe for 10 ");
}

Test(fights, a_target_left_by_a_restart_troubles_nobody_else)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = DUMMY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    puppet_do(ada, "wield sword");
    stage_crash(stage, NULL);
    puppet_t *bob = pit_enter(stage, "Bob");
    cr_assert_str_empty(play_wait(bob, 10000));
    assert_contains(puppet_do(bob, "look"), "You see a foe here.");
}
