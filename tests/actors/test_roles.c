#include "tests/support/pit.h"
#include "tests/support/suite.h"

#define STURDY "hp: 100000, dodge: 0, accuracy: 100"

TestSuite(roles, .timeout = TEST_TIMEOUT_S);

Test(roles, advance_and_retreat_change_the_players_band)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){0});
    puppet_t *ada = pit_enter(stage, "Ada");
    assert_contains(puppet_do(ada, "retreat"), "as far back");
    cr_assert_str_eq(puppet_do(ada, "advance"), "You advance (near).\n");
    puppet_do(ada, "advance");
    cr_assert(pit_is_at(stage, "@ada", "engaged"));
    assert_contains(puppet_do(ada, "advance"), "already");
    cr_assert_str_eq(puppet_do(ada, "retreat"), "You back away (near).\n");
    puppet_do(ada, "west");
    cr_assert(pit_is_at(stage, "@ada", "far"));
}

Test(roles, a_player_who_retreats_stays_back_until_attacking_again)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", role: artillery"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    puppet_do(ada, "advance");
    puppet_do(ada, "retreat");
    assert_contains(play_wait(ada, 10000), "A foe shoots you");
    cr_assert(pit_is_at(stage, "@ada", "far"));
    puppet_do(ada, "attack");
    pit_await(ada, " a foe for ");
}

Test(roles, retreating_without_end_is_no_shelter)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield bow");
    puppet_do(ada, "attack foe");
    for (int i = 0; i < 100; i++) {
        stage_advance(stage, 100);
        puppet_do(ada, "retreat");
    }
    cr_assert_lt(pit_number(stage, "@ada", "hp"), 1000);
}

Test(roles, a_bow_strikes_from_far)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", role: artillery"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield bow");
    puppet_do(ada, "attack foe");
    assert_lacks(pit_await(ada, "You shoot a foe for 4 "), "close");
}

Test(roles, artillery_stays_far_behind_a_brute_that_engages)
{
    g_autoptr(stage_t) stage = pit_new(
        (pit_t){.foe = STURDY ", role: artillery", .pal = STURDY ", role: brute, assists: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    const char *told = play_wait(ada, 6000);
    assert_contains(told, "A foe shoots you");
    assert_contains(told, "A pal bars your way.");
    cr_assert(pit_is_at(stage, "foe", "far"));
    cr_assert(pit_is_at(stage, "pal", "engaged"));
    pit_await(ada, " a foe for ");
}

Test(roles, the_quickest_artillery_backs_away_but_is_run_down)
{
    g_autoptr(stage_t) stage = pit_new(
        (pit_t){.foe = "role: artillery, hp: 12, flee_at: 0, damage: 0, attack_interval: 50ms"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    const char *told = pit_await(ada, "You kill a foe!");
    assert_contains(told, "You bear down on a foe (engaged).");
    assert_contains(told, "A foe backs away (far).");
}

Test(roles, a_healer_heals_the_most_hurt_ally)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.foe = STURDY, .pal = "role: healer, heals: 3, assists: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield sword");
    puppet_do(ada, "attack foe");
    pit_await(ada, "A pal heals a foe for 3 ");
    assert_contains(puppet_do(ada, "look pal"), "far, supporting");
}

Test(roles, a_healer_heals_itself_but_not_for_ever)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.foe = "role: healer, hp: 40, heals: 40, flee_at: 0, attack_interval: 1s"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    assert_contains(pit_await(ada, "You kill a foe!"), "A foe heals for ");
}

Test(roles, minions_mob_one_enemy)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY, .pal = STURDY ", assists: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    pit_await(ada, "A pal mobs you");
}

Test(roles, a_brute_lands_crushing_blows)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", role: brute, damage: 10"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "attack foe");
    assert_contains(pit_await(ada, "A foe crushes you for 15 "), " you for 10 ");
}

Test(roles, a_boss_cleaves_all_who_fight_it_and_rages_when_low)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = "role: boss, hp: 100, accuracy: 100"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_t *bob = pit_enter(stage, "Bob");
    puppet_t *cy = pit_enter(stage, "Cy");
    puppet_do(ada, "attack foe");
    puppet_do(bob, "attack foe");
    assert_contains(pit_await(bob, "A foe cleaves you"), "A foe cleaves Ada");
    assert_lacks(pit_await(cy, "A foe flies into a rage!"), "you");
}

Test(roles, a_controller_staggers_and_pins_from_near)
{
    g_autoptr(stage_t) stage = pit_new((pit_t){.foe = STURDY ", role: controller"});
    puppet_t *ada = pit_enter(stage, "Ada");
    puppet_do(ada, "wield bow");
    puppet_do(ada, "attack foe");
    pit_await(ada, "You are staggered!");
    pit_await(ada, "You are pinned!");
    cr_assert(pit_is_at(stage, "foe", "near"));
}

Test(roles, a_routed_creature_with_no_way_out_backs_off_and_then_fights_on)
{
    g_autoptr(stage_t) stage =
        pit_new((pit_t){.foe = "hp: 100, flee_at: 90, accuracy: 100, aggressive: true"});
    puppet_t *ada = pit_enter(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK, FATE_DROP);
    pit_await(ada, "A foe scrambles away in panic (far).");
    assert_lacks(play_wait(ada, 4000), " you for ");
    assert_contains(pit_await(ada, "You kill a foe!"), " you for ");
}
