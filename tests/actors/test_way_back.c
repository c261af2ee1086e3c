#include "tests/actors/road.h"
#include "tests/support/suite.h"

TestSuite(way_back, .fini = road_close, .timeout = TEST_TIMEOUT_S);

static fate_t note_letter_home(const Warren__Envelope *envelope, void *has_come)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_MAIL &&
        strcmp(envelope->to, "room:den") == 0) {
        *(bool *)has_come = true;
    }
    return FATE_DELIVER;
}

/* Asking after it would load its room, so this watches the mail. */
static void assert_wolf_comes_home_unwatched(void)
{
    bool has_come = false;
    stage_filter(road.stage, note_letter_home, &has_come);
    stage_advance(road.stage, MINUTE_MS);
    stage_filter(road.stage, NULL, NULL);
    cr_assert(has_come);
    road_assert_wolf_is_home();
}

Test(way_back, it_goes_home_when_its_quarry_has_left_the_game)
{
    road_fight_and_run(STOUT "pursuit: {leash_time: never}", "east");
    puppet_do(road.ada, "east");
    puppet_do(road.ada, "quit");
    assert_wolf_comes_home_unwatched();
}

Test(way_back, it_goes_home_after_a_restart_with_nobody_about)
{
    road_fight_and_run(STOUT "pursuit: {leash_time: never}", "east");
    puppet_do(road.ada, "east");
    road_await_wolf("r2");
    stage_crash(road.stage, NULL);
    assert_wolf_comes_home_unwatched();
}

Test(way_back, it_goes_home_after_its_room_has_moved)
{
    road_fight_and_run(LONG, "east");
    road_await_wolf("r1");
    road_command("move room r1 0");
    cr_assert_eq(road_number(road.wolf, "shard"), 0);
    assert_wolf_comes_home_unwatched();
}

Test(way_back, it_goes_straight_home_where_no_exit_leads_back)
{
    road_fight_and_run(SHORT, "down");
    road_await_wolf("pit");
    assert_wolf_comes_home_unwatched();
}

Test(way_back, it_goes_straight_home_in_the_end_if_the_way_is_barred)
{
    road_fight_and_run(STOUT "pursuit: {leash_time: 5s}", "west");
    road_await_wolf("shed");
    puppet_do(road.ada, "close east");
    stage_advance(road.stage, 10 * SECOND_MS);
    cr_assert_str_eq(road_text(road.wolf, "room"), "shed");
    assert_wolf_comes_home_unwatched();
}

Test(way_back, one_whose_template_and_leash_room_have_left_the_world_is_cleaned_away)
{
    road_fight_and_run(LONG, "east");
    road_await_wolf("r1");
    stage_crash(road.stage, "rooms: [{id: r1}]");
    stage_advance(road.stage, MINUTE_MS);
    cr_assert_null(road_text(road.wolf, "leash_room"));
    stage_advance(road.stage, 10 * MINUTE_MS);
    cr_assert_eq(inspect_count(road.stage, "r1", "wolf"), 0);
    audit_report_free(stage_audit(road.stage));
}

Test(way_back, a_routed_creature_flees_one_room_and_later_comes_back)
{
    road_meet("hp: 100, flee_at: 98");
    puppet_do(road.ada, "attack wolf");
    for (int i = 0; inspect_count(road.stage, "den", "wolf") > 0 && i < TRIES_MAX; i++) {
        stage_advance(road.stage, SECOND_MS);
    }
    const char *refuge = road_text(road.wolf, "room");
    cr_assert_str_neq(refuge, "den");
    cr_assert_str_neq(refuge, "chapel");
    stage_advance(road.stage, 20 * SECOND_MS);
    cr_assert_str_eq(road_text(road.wolf, "room"), refuge);
    assert_wolf_comes_home_unwatched();
}
