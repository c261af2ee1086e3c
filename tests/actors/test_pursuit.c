#include "tests/actors/road.h"
#include "tests/support/suite.h"

TestSuite(pursuit, .fini = road_close, .timeout = TEST_TIMEOUT_S);

static void assert_wolf_stays_at_home(void)
{
    stage_advance(road.stage, 10 * SECOND_MS);
    road_assert_wolf_is_home();
    cr_assert_eq(road_number(road.wolf, "hops"), 0);
}

Test(pursuit, a_creature_with_mode_none_stays)
{
    road_fight_and_run(STOUT "pursuit: {mode: none}", "east");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_creature_that_was_not_fighting_stays)
{
    road_meet(LONG);
    puppet_do(road.ada, "east");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_pursuer_follows_after_the_delay_and_attacks)
{
    road_fight_and_run(SHORT, "east");
    stage_advance(road.stage, SECOND_MS - 1);
    cr_assert_str_eq(road_text(road.wolf, "room"), "den");
    stage_advance(road.stage, 1);
    assert_contains(puppet_read(road.ada), "A wolf arrives from the west.");
    cr_assert_str_eq(road_text(road.wolf, "target"), "@ada");
    cr_assert_str_eq(road_text(road.wolf, "quarry"), "@ada");
    cr_assert_str_eq(road_text(road.wolf, "leash_room"), "den");
}

Test(pursuit, a_short_pursuit_ends_after_one_room)
{
    road_fight_and_run(SHORT, "east");
    road_await_wolf("r1");
    road_insist(road.ada, "east");
    stage_advance(road.stage, 3 * SECOND_MS);
    road_assert_wolf_is_home();
    cr_assert_eq(road_number(road.wolf, "hops"), 2);
}

Test(pursuit, a_long_pursuit_follows_a_trail_as_far_as_its_radius)
{
    road_fight_and_run(LONG, "east");
    for (int i = 0; i < 3; i++) {
        puppet_do(road.ada, "east");
    }
    road_await_wolf("r3");
    stage_advance(road.stage, 5 * SECOND_MS);
    road_assert_wolf_is_home();
    cr_assert_eq(road_number(road.wolf, "hops"), 6);
    assert_lacks(puppet_read(road.ada), "wolf");
}

Test(pursuit, the_leash_time_ends_a_fight_away_from_home)
{
    road_fight_and_run(STOUT "pursuit: {leash_time: 8s}", "east");
    stage_advance(road.stage, 8 * SECOND_MS - 1);
    cr_assert_str_eq(road_text(road.wolf, "room"), "r1");
    assert_lacks(puppet_read(road.ada), "gives up");
    stage_advance(road.stage, 1);
    assert_contains(puppet_read(road.ada), "A wolf gives up the chase.");
    road_assert_wolf_is_home();
}

Test(pursuit, a_second_flight_extends_neither_the_leash_room_nor_the_time)
{
    road_fight_and_run(LONG, "east");
    json_int_t ends_at_ms = road_number(road.wolf, "leash_ends_at_ms");
    road_await_wolf("r1");
    road_insist(road.ada, "east");
    road_await_wolf("r2");
    road_insist(road.ada, "west");
    road_await_wolf("r1");
    cr_assert_str_eq(road_text(road.wolf, "leash_room"), "den");
    cr_assert_eq(road_number(road.wolf, "leash_ends_at_ms"), ends_at_ms);
    stage_advance(road.stage, ends_at_ms - stage_now_ms(road.stage));
    road_assert_wolf_is_home();
}

Test(pursuit, a_quarry_who_comes_straight_back_is_attacked_and_the_chase_ends)
{
    road_fight_and_run(LONG, "east");
    puppet_do(road.ada, "west");
    cr_assert_str_eq(road_text(road.wolf, "target"), "@ada");
    assert_wolf_stays_at_home();
}

Test(pursuit, at_the_end_of_its_radius_it_turns_on_another_who_fights_it)
{
    road_meet(SHORT);
    puppet_t *bob = puppet_create(road.stage, "Bob");
    puppet_do(bob, "east");
    puppet_do(road.ada, "attack wolf");
    stage_advance(road.stage, 4 * SECOND_MS);
    road_insist(road.ada, "east");
    json_int_t ends_at_ms = road_number(road.wolf, "leash_ends_at_ms");
    road_await_wolf("r1");
    puppet_do(bob, "attack wolf");
    road_insist(road.ada, "east");
    stage_advance(road.stage, 3 * SECOND_MS);
    cr_assert_str_eq(road_text(road.wolf, "room"), "r1");
    cr_assert_str_eq(road_text(road.wolf, "quarry"), "@bob");
    stage_advance(road.stage, ends_at_ms - stage_now_ms(road.stage));
    road_assert_wolf_is_home();
}

Test(pursuit, a_safe_room_bars_pursuit)
{
    road_fight_and_run(LONG, "north");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_no_pursuit_room_bars_pursuit)
{
    road_fight_and_run(LONG, "south");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_flag_set_at_run_time_bars_pursuit)
{
    road_fight_and_run(LONG, "east");
    road_command("flag room r1 no_pursuit on");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_closed_door_bars_pursuit)
{
    road_fight_and_run(LONG, "west");
    puppet_do(road.ada, "close east");
    assert_wolf_stays_at_home();
}

Test(pursuit, a_teleport_ends_the_chase)
{
    road_fight_and_run(LONG, "east");
    road_command("teleport Ada r2");
    stage_advance(road.stage, 3 * SECOND_MS);
    road_assert_wolf_is_home();
    cr_assert_eq(road_number(road.wolf, "hops"), 2);
}

Test(pursuit, the_death_of_the_quarry_ends_the_chase)
{
    road_fight_and_run(STOUT "accuracy: 100, attack_interval: 100ms, pursuit: {leash_time: never}",
                       "east");
    road_await_wolf("r1");
    for (int i = 0; strstr(puppet_read(road.ada), "kills you") == NULL; i++) {
        cr_assert_lt(i, 5 * TRIES_MAX);
        stage_advance(road.stage, SECOND_MS);
    }
    stage_advance(road.stage, 3 * SECOND_MS);
    road_assert_wolf_is_home();
    cr_assert_null(road_text(road.wolf, "target"));
}

Test(pursuit, a_pursuer_crosses_shards_with_its_id_wounds_effects_and_belongings)
{
    road_fight_and_run(SHORT, "east");
    g_autoptr(json_t) before = inspect_entity(road.stage, road.wolf);
    stage_advance(road.stage, SECOND_MS);
    g_autoptr(json_t) after = inspect_entity(road.stage, road.wolf);
    cr_assert_eq(json_count(before, "shard"), 0);
    cr_assert_eq(json_count(after, "shard"), 1);
    cr_assert_lt(json_count(before, "hp"), json_count(before, "hp_max"));
    cr_assert_eq(json_count(after, "hp"), json_count(before, "hp"));
    json_t *status = json_array_get(json_object_get(after, "statuses"), 0);
    cr_assert_str_eq(json_string_value(json_object_get(status, "id")), "marked");
    cr_assert_eq(json_array_size(json_object_get(after, "contents")), 1);
    cr_assert(json_equal(json_object_get(before, "contents"), json_object_get(after, "contents")));
}

static GBytes *pack_templates(void)
{
    const Warren__WorldFile *content = world_content(stage_world(road.stage));
    uint8_t *bytes = g_malloc(warren__world_file__get_packed_size(content));
    return g_bytes_new_take(bytes, warren__world_file__pack(content, bytes));
}

Test(pursuit, a_creature_changes_rooms_with_no_edit_to_templates)
{
    road_meet(SHORT);
    g_autoptr(GBytes) before = pack_templates();
    puppet_do(road.ada, "attack wolf");
    stage_advance(road.stage, 4 * SECOND_MS);
    road_insist(road.ada, "east");
    road_await_wolf("r1");
    g_autoptr(GBytes) after = pack_templates();
    cr_assert(g_bytes_equal(before, after));
}

/* Of the envelopes between actors, loses every third and doubles the rest. */
static fate_t garble(const Warren__Envelope *envelope, void *context)
{
    unsigned *count = context;
    switch (envelope->body_case) {
    case WARREN__ENVELOPE__BODY_MAIL:
    case WARREN__ENVELOPE__BODY_MAIL_ACK:
    case WARREN__ENVELOPE__BODY_KNOCK:
    case WARREN__ENVELOPE__BODY_KNOCK_ANSWER:
        return (*count)++ % 3 == 0 ? FATE_DROP : FATE_DOUBLE;
    default:
        return FATE_DELIVER;
    }
}

Test(pursuit, a_pursuer_killed_far_from_home_frees_its_place_once)
{
    road_fight_and_run("hp: 20, flee_at: 0, pursuit: {leash_time: 5m}", "east");
    puppet_do(road.ada, "east");
    unsigned count = 0;
    stage_filter(road.stage, garble, &count);
    road_await_wolf("r2");
    cr_assert_eq(road_wolves_counted(), 1);

    stage_doom(road.stage, WARREN__ENVELOPE__BODY_MAIL_ACK, FATE_DROP);
    puppet_do(road.ada, "attack wolf");
    stage_advance(road.stage, MINUTE_MS);
    cr_assert_eq(road_wolves_about(), 0);
    cr_assert_eq(road_wolves_counted(), 0);

    road_command("spawn now wolves");
    stage_filter(road.stage, garble, &count);
    stage_advance(road.stage, MINUTE_MS);
    cr_assert_eq(road_wolves_counted(), 1);
    cr_assert_eq(road_wolves_about(), 1);
    audit_report_free(stage_audit(road.stage));
}

/* False if the handoff was over in fewer steps. */
static bool crash_in_handoff(unsigned steps)
{
    road_fight_and_run(LONG, "east");
    stage_doom(road.stage, WARREN__ENVELOPE__BODY_KNOCK, FATE_HOLD);
    stage_advance(road.stage, SECOND_MS);
    stage_filter(road.stage, NULL, NULL);
    stage_let_go(road.stage);
    bool is_under_way = true;
    for (unsigned i = 0; i < steps && is_under_way; i++) {
        is_under_way = stage_step(road.stage);
    }
    audit_report_free(stage_audit(road.stage));
    stage_advance(road.stage, MINUTE_MS);
    road_assert_wolf_is_home();
    cr_assert_eq(road_wolves_about(), 1, "after %u steps", steps);
    cr_assert_eq(road_wolves_counted(), 1, "after %u steps", steps);
    road_close();
    return is_under_way;
}

Test(pursuit, a_crash_at_any_step_of_the_handoff_neither_doubles_it_nor_leaks_its_place)
{
    unsigned steps = 0;
    while (crash_in_handoff(steps)) {
        steps++;
    }
    cr_assert_gt(steps, 5);
}

Test(pursuit, a_hundred_resets_with_one_away_never_pass_the_cap)
{
    road_fight_and_run(LONG, "east");
    road_await_wolf("r1");
    for (int i = 0; i < 100; i++) {
        road_command("reset room den");
        cr_assert_eq(inspect_count(road.stage, "den", "wolf"), 0);
    }
    g_autoptr(json_t) den = inspect_room(road.stage, "den");
    cr_assert_gt(json_count(den, "resets"), 100);
    road_await_wolf("den");
    cr_assert_eq(road_wolves_about(), 1);
}
