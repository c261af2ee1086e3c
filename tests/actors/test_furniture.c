#include "tests/actors/parlour.h"
#include "tests/support/pit.h"
#include "tests/support/suite.h"

enum {
    ROLL_MS = 1500,
    RECHARGE_MS = 5000,
};

TestSuite(furniture, .timeout = TEST_TIMEOUT_S);

Test(furniture, a_toggle_goes_round_its_modes_and_keeps_its_own)
{
    g_autoptr(parlour_t) parlour =
        parlour_with("{template: lamp, at: [1, 0]}, {template: fan, at: [0, 1]}");
    assert_contains(puppet_do(parlour->ada, "use lamp"), "You turn a lamp on.");
    assert_contains(puppet_do(parlour->ada, "use fan"), "to setting 2 of 3.");
    assert_contains(puppet_do(parlour->ada, "use fan"), "to setting 3 of 3.");
    parlour_crash(parlour, NULL);
    assert_contains(parlour->ada->read, "at 1,0; on");
    assert_contains(puppet_do(parlour->ada, "use lamp"), "You turn a lamp off.");
    assert_contains(puppet_do(parlour->ada, "use fan"), "to setting 1 of 3.");
}

Test(furniture, a_stored_mode_that_the_template_has_lost_reads_as_the_first)
{
    parlour_plan_t plan = {.objects = "{template: dais, at: [1, 0]}"};
    g_autoptr(parlour_t) parlour = parlour_new(plan);
    assert_contains(puppet_do(parlour->ada, "use dais"), "to height 3.");
    g_autoptr(GString) world = g_string_new(NULL);
    g_autofree char *old = parlour_world(plan);
    cr_assert_eq(g_string_replace(g_string_assign(world, old), "[0.5, 3]", "[1]", 1), 1);
    parlour_crash(parlour, world->str);
    assert_contains(parlour->ada->read, "at height 1");
}

Test(furniture, a_gate_bars_the_way_until_it_is_opened_and_shuts_on_nobody)
{
    g_autoptr(parlour_t) parlour =
        parlour_new((parlour_plan_t){.objects = "{template: gate, at: [1, 0]}", .floor = "0000"});
    assert_contains(puppet_do(parlour->ada, "walk 2 0"), "no way");
    assert_contains(puppet_do(parlour->ada, "close gate"), "already closed");
    assert_contains(puppet_do(parlour->ada, "open gate"), "You open a gate.");
    parlour_crash(parlour, NULL);
    parlour_walk(parlour->ada, 1, 0);
    assert_contains(puppet_do(parlour->ada, "use gate"), "You are in its way.");
    puppet_t *bob = puppet_create(parlour->stage, "Bob");
    assert_contains(puppet_do(bob, "close gate"), "Somebody is in its way.");
    parlour_walk(parlour->ada, 3, 0);
    assert_contains(puppet_do(parlour->ada, "close gate"), "out of reach");
    assert_contains(puppet_do(bob, "use gate"), "You close a gate.");
    assert_contains(puppet_do(bob, "walk 2 0"), "no way");
}

static const parlour_plan_t STILE = {.objects = "{template: stile, at: [1, 0], facing: west}",
                                     .floor = "0000"};

Test(furniture, a_one_way_gate_lets_one_through_from_its_front_only)
{
    g_autoptr(parlour_t) parlour = parlour_new(STILE);
    puppet_t *bob = puppet_create(parlour->stage, "Bob");
    assert_contains(puppet_do(parlour->ada, "walk 2 0"), "no way");
    assert_contains(puppet_do(parlour->ada, "use stile"), "You push through a stile.");
    assert_contains(puppet_do(bob, "use stile"), "Somebody is going through it.");
    assert_contains(puppet_do(bob, "move stile 3 0"), "Somebody is going through it.");
    pit_await(parlour->ada, "You come out at 2,0.");
    assert_contains(puppet_do(parlour->ada, "use stile"), "only from its front. Try 'walk 0 0'.");
    assert_contains(puppet_do(bob, "use stile"), "no room on its other side");
    parlour_walk(parlour->ada, 3, 0);
    puppet_do(bob, "use stile");
    pit_await(bob, "You come out at 2,0.");
}

Test(furniture, a_one_way_gate_turns_back_one_whose_way_out_is_taken_meanwhile)
{
    g_autoptr(parlour_t) parlour = parlour_new(STILE);
    puppet_do(parlour->ada, "use stile");
    pit_await(parlour->ada, "You come out");
    parlour_walk(parlour->ada, 3, 0);
    puppet_t *cyd = puppet_create(parlour->stage, "Cyd");
    puppet_do(cyd, "use stile");
    puppet_do(parlour->ada, "walk 2 0");
    pit_await(cyd, "You are turned back to ");
    cr_assert_str_neq(parlour_place(parlour, "@cyd"), "1,0,0");
    assert_contains(puppet_do(cyd, "look"), "leading east");
}

Test(furniture, a_crash_in_a_one_way_gate_leaves_it_working)
{
    g_autoptr(parlour_t) parlour = parlour_new(STILE);
    puppet_do(parlour->ada, "use stile");
    parlour_crash(parlour, NULL);
    stage_advance(parlour->stage, TICK_MS);
    assert_contains(puppet_do(parlour->ada, "use stile"), "You push through");
    pit_await(parlour->ada, "You come out at 2,0.");
}

Test(furniture, a_one_way_gate_at_the_edge_refuses)
{
    g_autoptr(parlour_t) parlour = parlour_new(
        (parlour_plan_t){.objects = "{template: stile, at: [1, 0], facing: west}", .floor = "00"});
    assert_contains(puppet_do(parlour->ada, "use stile"), "no room on its other side");
    puppet_do(parlour->ada, "rotate stile");
    assert_contains(puppet_do(parlour->ada, "use stile"), "there is no floor there");
}

static int read_face(const char *text, const char *before)
{
    assert_contains(text, before);
    return (int)g_ascii_strtoll(strstr(text, before) + strlen(before), NULL, 10);
}

Test(furniture, a_die_rolls_for_a_while_and_cannot_be_touched_meanwhile)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: die, at: [1, 1]}");
    assert_contains(puppet_do(parlour->ada, "close die"), "already closed");
    assert_contains(puppet_do(parlour->ada, "roll die"), "You roll a die.");
    assert_lacks(play_wait(parlour->ada, ROLL_MS - 1), "shows");
    assert_contains(puppet_do(parlour->ada, "use die"), "still rolling");
    assert_contains(puppet_do(parlour->ada, "close die"), "still rolling");
    assert_contains(play_wait(parlour->ada, TICK_MS + 1), "A die shows ");
    assert_contains(puppet_do(parlour->ada, "close die"), "You close a die.");
    assert_contains(puppet_do(parlour->ada, "look"), "at 1,1; closed");
    parlour_walk(parlour->ada, 3, 0);
    assert_contains(puppet_do(parlour->ada, "roll die"), "out of reach");
}

Test(furniture, a_die_shows_each_of_its_faces_and_no_other)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: die, at: [1, 0]}");
    unsigned faces = 0;
    for (int roll = 0; roll < 40; roll++) {
        puppet_do(parlour->ada, "roll die");
        faces |= 1U << read_face(play_wait(parlour->ada, ROLL_MS + TICK_MS), "shows ");
    }
    cr_assert_eq(faces, 0x7e);
}

Test(furniture, a_crash_neither_stops_a_roll_nor_undoes_a_face_that_was_seen)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: die, at: [1, 0]}");
    puppet_do(parlour->ada, "roll die");
    parlour_crash(parlour, NULL);
    int face = read_face(pit_await(parlour->ada, "shows "), "shows ");
    parlour_crash(parlour, NULL);
    cr_assert_eq(read_face(parlour->ada->read, "showing "), face);
    assert_lacks(play_wait(parlour->ada, CYCLE_MS), "shows");
}

Test(furniture, a_plate_is_down_while_somebody_is_on_it)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: plate, at: [1, 0]}");
    assert_contains(puppet_do(parlour->ada, "use plate"), "Try 'walk 1 0'.");
    assert_lacks(parlour_walk(parlour->ada, 1, 0), "sinks");
    assert_contains(play_wait(parlour->ada, TICK_MS), "A plate sinks under you.");
    assert_lacks(play_wait(parlour->ada, CYCLE_MS), "plate");
    puppet_t *bob = puppet_create(parlour->stage, "Bob");
    assert_contains(bob->read, "at 1,0; down");
    puppet_do(parlour->ada, "down");
    assert_contains(play_wait(bob, 2 * TICK_MS), "A plate rises.");
}

Test(furniture, crossing_a_plate_runs_its_effects_once)
{
    g_autoptr(parlour_t) parlour =
        parlour_new((parlour_plan_t){.objects = "{template: trap, at: [1, 0]}", .floor = "00000"});
    for (int x = 4; x >= 0; x -= 4) {
        const char *read = parlour_walk(parlour->ada, x, 0);
        g_autofree char *during = g_strdup(read);
        g_autofree char *all = g_strconcat(during, play_wait(parlour->ada, CYCLE_MS), NULL);
        cr_assert_eq(pit_count(all, "Darts fly."), 1, "%s", all);
        assert_contains(all, "A trap rises.");
    }
}

Test(furniture, a_plate_that_is_used_up_still_sinks_and_does_no_more)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: snare, at: [1, 0]}");
    parlour_walk(parlour->ada, 1, 0);
    pit_await(parlour->ada, "A net falls.");
    parlour_crash(parlour, NULL);
    parlour_walk(parlour->ada, 0, 0);
    pit_await(parlour->ada, "A snare rises.");
    parlour_walk(parlour->ada, 1, 0);
    const char *read = play_wait(parlour->ada, CYCLE_MS);
    assert_contains(read, "A snare sinks under you.");
    assert_lacks(read, "A net falls.");
}

Test(furniture, a_plate_ignores_a_step_that_is_shorter_than_its_debounce)
{
    g_autoptr(parlour_t) parlour =
        parlour_new((parlour_plan_t){.objects = "{template: plate, at: [1, 0]}",
                                     .floor = "00000",
                                     .furniture_rules = "plate: 700ms"});
    assert_lacks(parlour_walk(parlour->ada, 4, 0), "plate");
    assert_lacks(play_wait(parlour->ada, CYCLE_MS), "plate");
}

Test(furniture, a_plate_rises_when_a_crash_has_taken_its_player_away)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: plate, at: [1, 0]}");
    parlour_walk(puppet_create(parlour->stage, "Bob"), 1, 0);
    assert_contains(play_wait(parlour->ada, MOTION_SAVED_MS), "sinks under Bob");
    parlour_crash(parlour, NULL);
    pit_await(parlour->ada, "A plate rises.");
}

Test(furniture, a_multi_height_piece_takes_along_all_that_is_on_it)
{
    g_autoptr(parlour_t) parlour =
        parlour_with("{template: dais, at: [1, 0]}, {id: seat, template: chair, at: [1, 0]}");
    parlour_walk(parlour->ada, 1, 0);
    assert_place(parlour, "@ada", "1,0,4");
    assert_contains(puppet_do(parlour->ada, "use dais"), "You raise a dais to height 3.");
    parlour_crash(parlour, NULL);
    assert_place(parlour, "seat", "1,0,12");
    assert_place(parlour, "@ada", "1,0,14");
    assert_contains(puppet_do(parlour->ada, "use dais"), "You lower a dais to height 0.5.");
    assert_place(parlour, "seat", "1,0,2");
    assert_place(parlour, "@ada", "1,0,4");
}

Test(furniture, a_multi_height_piece_does_not_move_under_what_overhangs_it)
{
    g_autoptr(parlour_t) parlour =
        parlour_with("{template: dais, at: [1, 0]}, {template: plank, at: [1, 0]}");
    assert_contains(puppet_do(parlour->ada, "use dais"), "reaches past its edge");
    assert_contains(puppet_do(parlour->ada, "look"), "at height 0.5");
}

static void assert_recharges_in(const char *objects, int64_t recharge_ms)
{
    g_autoptr(parlour_t) parlour = parlour_with(objects);
    const char *name = strstr(objects, "rocket") != NULL ? "rocket" : "flare";
    assert_contains(puppet_do(parlour->ada, "use %s", name), "bursts overhead");
    assert_lacks(play_wait(parlour->ada, recharge_ms - 1), "charged");
    assert_contains(puppet_do(parlour->ada, "use %s", name), "Try again in 1 s.");
    assert_contains(play_wait(parlour->ada, TICK_MS + 1), "is charged again.");
    assert_contains(puppet_do(parlour->ada, "use %s", name), "bursts overhead");
}

Test(furniture, a_firework_recharges_as_its_placement_its_template_or_the_rules_say)
{
    assert_recharges_in("{template: rocket, at: [1, 0]}", RECHARGE_MS);
    assert_recharges_in("{template: flare, at: [1, 0]}", 20000);
    assert_recharges_in("{template: flare, at: [1, 0], recharge: 2s}", 2000);
}

Test(furniture, a_firework_stays_spent_and_recharges_across_a_crash)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: flare, at: [1, 0]}");
    puppet_do(parlour->ada, "use flare");
    parlour_crash(parlour, NULL);
    assert_contains(puppet_do(parlour->ada, "use flare"), "It is recharging.");
    pit_await(parlour->ada, "A flare is charged again.");
}

Test(furniture, a_stack_helper_takes_a_height_in_quarters_and_reseats_those_on_it)
{
    g_autoptr(parlour_t) parlour = parlour_with("{template: helper, at: [1, 0]}");
    parlour_walk(parlour->ada, 1, 0);
    assert_contains(puppet_do(parlour->ada, "height helper 112"), "to height 1.");
    assert_contains(puppet_do(parlour->ada, "height helper to 113"), "to height 1.25.");
    assert_place(parlour, "@ada", "1,0,5");
    assert_contains(puppet_do(parlour->ada, "height helper 4000"), "to height 40.");
    parlour_crash(parlour, NULL);
    assert_place(parlour, "@ada", "1,0,160");
    assert_contains(puppet_do(parlour->ada, "height helper -100"), "back to its own height");
    assert_place(parlour, "@ada", "1,0,0");
}

Test(furniture, furniture_rests_at_a_stack_helpers_height)
{
    g_autoptr(parlour_t) parlour =
        parlour_with("{template: helper, at: [3, 3]}, {id: crate, template: box, at: [4, 4]}");
    puppet_do(parlour->ada, "height helper 250");
    puppet_do(parlour->ada, "move box 3 3");
    assert_place(parlour, "crate", "3,3,10");
}

Test(furniture, a_height_needs_rights_a_helper_and_a_number_in_range)
{
    static const char *const wrong[] = {"4001", "-1",   "-101",
                                        "1.5",  "high", "99999999999999999999"};
    g_autoptr(parlour_t) parlour = parlour_new(
        (parlour_plan_t){.objects = "{template: helper, at: [1, 0]}, {template: box, at: [2, 0]}",
                         .room = "owner: Ada"});
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        assert_contains(puppet_do(parlour->ada, "height helper %s", wrong[i]), "from 0 to 4000");
    }
    assert_contains(puppet_do(parlour->ada, "height box 100"), "Only a stack helper");
    assert_contains(puppet_do(parlour->ada, "height helper"), "Try: height THING HUNDREDTHS");
    assert_contains(puppet_do(puppet_create(parlour->stage, "Bob"), "height helper 100"), "rights");
    assert_contains(puppet_do(parlour->ada, "look"), "not set");
}

Test(furniture, each_works_or_says_why_not_in_a_room_with_no_floor)
{
    static const char *const answers[][2] = {
        {"use lamp", "You turn"},       {"use gate", "You open"},
        {"use stile", "leads nowhere"}, {"use plate", "with a floor"},
        {"use dais", "You raise"},      {"height helper 100", "on a tile"},
        {"rollers 1", "with a floor"},  {"use rocket", "bursts"},
        {"roll die", "You roll"},
    };
    g_autoptr(parlour_t) parlour = parlour_new((parlour_plan_t){
        .cellar_objects = "{template: lamp}, {template: gate}, {template: stile}, {template: die},"
                          "{template: plate}, {template: dais}, {template: helper},"
                          "{template: roller}, {template: rocket}"});
    puppet_do(parlour->ada, "down");
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        assert_contains(puppet_do(parlour->ada, "%s", answers[i][0]), answers[i][1]);
    }
    pit_await(parlour->ada, "A die shows ");
}
