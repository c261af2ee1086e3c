#include "tests/actors/booths.h"
#include "tests/support/play.h"
#include "tests/support/suite.h"

enum {
    TICK_MS = 500,
    CHAIN_MAX = 8,
};

TestSuite(teleports, .timeout = TEST_TIMEOUT_S);

static void assert_fails(puppet_t *player, const char *line, const char *words)
{
    puppet_type(player, "%s", line);
    pit_await(player, words);
}

static void assert_stands_at(puppet_t *player, int x, int y)
{
    g_autofree char *words = g_strdup_printf("You are at %d,%d,", x, y);
    assert_contains(puppet_do(player, "look"), words);
}

static fate_t hold_mail_to_the_tower(const Warren__Envelope *envelope, void *sender)
{
    bool is_held = envelope->body_case == WARREN__ENVELOPE__BODY_MAIL &&
                   strcmp(envelope->from, sender) == 0 && strcmp(envelope->to, "room:tower") == 0;
    return is_held ? FATE_HOLD : FATE_DELIVER;
}

/* Ada's phase at each tick. */
static char *watch_phases(stage_t *stage)
{
    GString *seen = g_string_new("");
    for (int64_t waited_ms = 0; waited_ms < BOOTHS_TRIP_MS; waited_ms += TICK_MS) {
        g_autofree char *phase = booths_phase(stage, "@ada");
        g_string_append_printf(seen, "%s%s", phase, phase[0] != '\0' ? " " : "");
        stage_advance(stage, TICK_MS);
    }
    return g_string_free(seen, false);
}

Test(teleports, cross_shards_into_a_room_that_nobody_has_visited_and_back)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    const char *read = booths_ride(ada, "red", "tower");
    assert_contains(read, "You call on a red booth.\nYou step into a red booth.\n"
                          "A red booth hums, and you fade away.\n");
    assert_contains(read, "The Tower\n");
    assert_contains(puppet_read(bob), "A red booth hums, and Ada fades away.\n");
    assert_stands_at(ada, 3, 0);
    booths_ride(ada, "blue", "hall");
    assert_contains(puppet_read(bob), "Ada steps out of a red booth.\n");
    audit_report_free(stage_audit(stage));
}

Test(teleports, take_a_tick_for_each_phase_that_is_not_a_walk)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "use red"), "You call on a red booth.\n");
    g_autofree char *seen = watch_phases(stage);
    cr_assert_str_eq(seen, "approach approach approach enter cross forward arrival exit settle ");
}

Test(teleports, skip_forward_and_arrival_within_a_room)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){
        .hall_objects = "{id: one, template: green, at: [0, 1], facing: north, pair: two},"
                        "{id: two, template: blue, at: [4, 3], facing: west}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "use green");
    g_autofree char *seen = watch_phases(stage);
    cr_assert_str_eq(seen, "resolving approach enter cross exit settle ");
    assert_stands_at(ada, 3, 3);
    booths_ride(ada, "blue", "hall");
    assert_stands_at(ada, 0, 0);
}

Test(teleports, work_without_a_floor)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){
        .hall_objects = "{id: one, template: green, at: [4, 3], facing: west}",
        .loft_objects = "{id: two, template: green, pair: one},"
                        "{id: three, template: red, pair: four}, {id: four, template: blue}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    booths_ride(ada, "green", "loft");
    assert_contains(booths_ride(ada, "red", "loft"), "You step out of a blue booth.");
    booths_ride(ada, "green", "hall");
}

Test(teleports, hold_both_pads_for_one_player)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *cyd = puppet_create(stage, "Cyd");
    booths_send(cyd, "tower");
    play_ok(ada, "use red");
    play_refused(ada, "use red", "You are already on your way.");
    play_refused(bob, "use red", "That pad is in use.");
    play_refused(cyd, "use blue", "That pad is in use.");
    assert_contains(puppet_do(cyd, "look blue"), "busy");
    booths_await_phase(stage, "@ada", "arrival");
    assert_fails(bob, "use red", "The other pad is in use.");
    booths_await_phase(stage, "@ada", "");

    /* Ada idles before the blue booth, and is in nobody's way. */
    booths_ride(bob, "red", "tower");
    booths_assert_free_to_walk(bob);
    booths_ride(cyd, "blue", "hall");
}

Test(teleports, let_one_player_go_when_both_ends_are_used_at_once)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    booths_send(bob, "tower");
    stage_doom(stage, WARREN__ENVELOPE__BODY_PAD_CALL, FATE_HOLD);
    play_ok(bob, "use blue");
    play_ok(ada, "use red");
    stage_release(stage);
    pit_await(bob, "The other pad is in use.");
    pit_await(ada, "You step out of a blue booth.");
    booths_await_phase(stage, "@ada", "");
    booths_ride(bob, "blue", "hall");
}

Test(teleports, refuse_a_pad_that_is_not_paired_or_has_no_path)
{
    g_autoptr(stage_t) stage = booths_new(
        (booths_t){.hall_objects = "{id: lone, template: green, at: [4, 3], facing: west},"
                                   "{id: block, template: crate, at: [3, 0]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "use green", "That pad is not paired.");
    play_refused(ada, "use red", "There is no path to the pad.");
    play_ok(ada, "north");
    booths_ride(ada, "blue", "hall");
    booths_assert_free_to_walk(ada);
}

Test(teleports, let_a_player_out_of_a_pad_that_faces_off_the_map)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){.blue = "at: [4, 0], facing: east"});
    puppet_t *ada = puppet_create(stage, "Ada");
    booths_ride(ada, "red", "tower");
    assert_stands_at(ada, 3, 0);
    play_refused(ada, "use blue", "There is no path to the pad.");
}

Test(teleports, leave_the_player_outside_the_booth_if_the_other_room_is_full)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){.tower = "capacity: 1"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    play_ok(bob, "north");
    play_ok(ada, "use red");
    pit_await(ada, "The other room is full.");
    assert_stands_at(ada, 3, 0);
    play_ok(bob, "up");
    booths_ride(ada, "red", "tower");
}

Test(teleports, bring_a_player_back_whom_the_other_room_has_no_place_for_after_all)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){.tower = "capacity: 1"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    booths_send(bob, "loft");
    stage_filter(stage, hold_mail_to_the_tower, "room:hall");
    play_ok(ada, "use red");
    stage_advance(stage, BOOTHS_TRIP_MS);
    play_ok(bob, "down");
    stage_release(stage);
    pit_await(ada, "The other room is full.");
    booths_assert_free_to_walk(ada);
    booths_ride(bob, "blue", "hall");
}

Test(teleports, put_a_player_at_the_entry_if_the_far_pad_goes_while_they_are_in_the_mail)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    play_ok(bob, "north");
    stage_filter(stage, hold_mail_to_the_tower, "room:hall");
    play_ok(ada, "use red");
    stage_advance(stage, BOOTHS_TRIP_MS);
    play_ok(bob, "pickup blue");
    stage_release(stage);
    assert_contains(pit_await(ada, "The other pad has been picked up"), "The Tower");
    assert_stands_at(ada, 0, 0);
}

Test(teleports, say_so_when_the_other_room_does_not_answer)
{
    static const Warren__Envelope__BodyCase lost[] = {WARREN__ENVELOPE__BODY_PAD_CALL,
                                                      WARREN__ENVELOPE__BODY_PAD_ANSWER,
                                                      WARREN__ENVELOPE__BODY_KNOCK};
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    for (size_t i = 0; i < G_N_ELEMENTS(lost); i++) {
        stage_doom(stage, lost[i], FATE_DROP);
        play_ok(ada, "use red");
        pit_await(ada, "The other room cannot be reached just now.");
        stage_release(stage);
    }
    assert_stands_at(ada, 3, 0);
    booths_ride(ada, "red", "tower");
}

Test(teleports, set_off_a_tile_at_a_step_with_no_delay)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){
        .hall_objects = "{id: one, template: tile, at: [0, 1], facing: north, pair: two},"
                        "{id: two, template: tile, at: [4, 3], facing: west}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "walk 0 1");
    cr_assert_str_eq(play_wait(ada, TICK_MS),
                     "A bright tile flashes, and you fade away.\nYou appear on a bright tile.\n");
    assert_stands_at(ada, 4, 3);
    cr_assert_str_empty(play_wait(ada, BOOTHS_TRIP_MS));
    assert_stands_at(ada, 3, 3);
}

Test(teleports, chain_tiles_but_not_for_ever)
{
    g_autoptr(stage_t) stage = booths_new(
        (booths_t){.hall_objects = "{id: one, template: tile, at: [0, 1], facing: east, pair: two},"
                                   "{id: two, template: tile, at: [1, 1], facing: west}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "walk 0 1");
    cr_assert_eq(pit_count(play_wait(ada, BOOTHS_LEASE_MS), "You appear"), CHAIN_MAX);
    assert_stands_at(ada, 0, 1);
    play_ok(ada, "walk 0 3");
    pit_await(ada, "You reach 0,3.");
}

Test(teleports, leave_alone_a_player_who_is_rolled_onto_a_tile)
{
    g_autoptr(stage_t) stage = booths_new(
        (booths_t){.hall_objects = "{id: one, template: tile, at: [1, 1], pair: two},"
                                   "{id: two, template: tile, at: [4, 3]},"
                                   "{id: belt, template: belt, at: [0, 1], facing: east}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "walk 0 1");
    assert_lacks(play_wait(ada, BOOTHS_TRIP_MS), "fade");
    assert_stands_at(ada, 1, 1);
}

Test(teleports, cross_shards_by_a_tile)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){
        .hall_objects = "{id: one, template: tile, at: [0, 1], facing: north, pair: two}",
        .tower_objects = "{id: two, template: tile, at: [4, 3], facing: west}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "use tile");
    assert_contains(play_wait(ada, 3 * TICK_MS), "You appear on a bright tile.");
    booths_await_phase(stage, "@ada", "");
    cr_assert(booths_is_in(stage, "@ada", "tower"));
    assert_stands_at(ada, 3, 3);
}

Test(teleports, follow_both_pads_as_they_are_carried_between_shards)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    play_ok(bob, "north");
    play_ok(bob, "pickup blue");
    assert_fails(ada, "use red", "The other pad has been picked up, or is gone.");
    play_ok(ada, "pickup red");
    booths_send(ada, "loft");
    booths_send(bob, "den");
    play_ok(ada, "place red");
    play_ok(bob, "place blue at 4 0 facing west");
    booths_ride(ada, "red", "den");

    audit_report_free(stage_audit(stage));
    ada = puppet_connect(stage, "Ada");
    booths_ride(ada, "blue", "loft");
    play_ok(ada, "pickup red");
    play_ok(ada, "junk red");
    booths_send(ada, "den");
    assert_fails(ada, "use blue", "The other pad has been picked up, or is gone.");
}

Test(teleports, are_not_misled_by_late_news_of_where_a_pad_was)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "north");
    play_ok(ada, "pickup blue");
    booths_send(ada, "den");
    stage_filter(stage, hold_mail_to_the_tower, "room:den");
    play_ok(ada, "place blue at 4 0 facing west");
    play_ok(ada, "pickup blue");
    booths_send(ada, "loft");
    play_ok(ada, "place blue");
    stage_release(stage);
    booths_send(ada, "hall");
    booths_ride(ada, "red", "loft");
}

Test(teleports, pair_a_players_own_pads_and_replace_earlier_pairs)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "pair spare with red", "only pads that you carry");
    play_refused(ada, "pair 1.spare with 1.spare", "two separate pads");
    play_refused(ada, "pair spare with unicorn", "no such pad");
    cr_assert_str_eq(puppet_do(ada, "pair spare with spare"),
                     "You pair a spare pad with a spare pad.\n");
    booths_send(ada, "loft");
    play_ok(ada, "place spare");
    booths_send(ada, "den");
    play_ok(ada, "place spare at 4 0 facing west");
    booths_ride(ada, "spare", "loft");

    play_ok(ada, "down");
    play_ok(ada, "pickup blue");
    play_ok(ada, "up");
    play_ok(ada, "pair blue with spare");
    booths_send(ada, "hall");
    play_ok(ada, "place blue at 4 3 facing west");
    assert_fails(ada, "use red", "The other pad has been picked up, or is gone.");
    booths_ride(ada, "blue", "loft");
    booths_ride(ada, "spare", "hall");
    play_ok(ada, "south");
    assert_fails(ada, "use spare", "The other pad has been picked up, or is gone.");
    audit_report_free(stage_audit(stage));
}

Test(teleports, are_barred_by_a_fight_even_one_that_begins_during_the_knock)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){0});
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK_ANSWER, FATE_HOLD);
    play_ok(ada, "use red");
    booths_await_phase(stage, "@ada", "forward");
    stage_advance(stage, TICK_MS);
    json_decref(stage_admin(stage, "spawn now hall-wasp"));
    pit_await(ada, "You must disengage before you can teleport.");
    stage_release(stage);
    assert_stands_at(ada, 3, 0);
    play_refused(ada, "use red", "You must disengage before you can teleport.");
}

Test(teleports, let_a_player_walk_on_as_soon_as_they_appear_on_a_tile)
{
    g_autoptr(stage_t) stage = booths_new((booths_t){
        .hall_objects = "{id: one, template: tile, at: [0, 1], facing: north, pair: two},"
                        "{id: two, template: tile, at: [4, 3], facing: west}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_ok(ada, "walk 0 1");
    assert_contains(play_wait(ada, TICK_MS), "You appear on a bright tile.");
    play_ok(ada, "walk 0 3");
    cr_assert_str_eq(play_wait(ada, BOOTHS_TRIP_MS), "You reach 0,3.\n");
    assert_lacks(puppet_do(ada, "look"), "open");
}
