#include "tests/actors/playfield.h"
#include "tests/support/inspect.h"
#include "tests/support/suite.h"

enum {
    MATCH_MS = 30000,
    CALL_MS = 15000,
    FUSE_MS = 2000,
    FROZEN_MS = 5000,
    SAVED_MS = 3000,
};

TestSuite(matches, .timeout = TEST_TIMEOUT_S);

Test(matches, gates_join_switch_and_leave_teams)
{
    g_autoptr(stage_t) stage = playfield_harbor("banzai_arena");
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    assert_contains(puppet_read(bob), "Ada joins the red team.");
    assert_contains(puppet_do(bob, "look"), "Ada is here, at 0,0, on the red team.");
    assert_contains(playfield_walk(ada, 2, 0), "You join the green team.");
    assert_contains(puppet_do(ada, "look"), "You are on the green team.");
    playfield_walk(ada, 2, 1);
    assert_contains(playfield_walk(ada, 2, 0), "You leave the green team.");
    cr_assert_str_eq(puppet_do(ada, "scores"), "Battle Banzai: no match is on.\n");
}

Test(matches, leaving_the_room_or_the_game_leaves_the_team)
{
    g_autoptr(stage_t) stage = playfield_harbor("banzai_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    playfield_walk(bob, 5, 1);
    assert_contains(puppet_do(ada, "scores"), "Red 0: Ada\nBlue 0: Bob\n");
    puppet_do(ada, "east");
    puppet_do(ada, "west");
    puppet_do(bob, "quit");
    bob = puppet_connect(stage, "Bob");
    cr_assert_str_eq(puppet_do(bob, "scores"), "Battle Banzai: no match is on.\n");
}

Test(matches, teams_are_fixed_and_onlookers_cannot_stop_a_match)
{
    g_autoptr(stage_t) stage = playfield_harbor("banzai_arena");
    puppet_t *bob = puppet_create(stage, "Bob");
    assert_contains(puppet_do(bob, "timer start"), "Nobody is on a team yet.");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    assert_contains(puppet_do(bob, "use timer"), "You start a match of Battle Banzai, for 30 sec");
    assert_contains(playfield_walk(bob, 5, 0), "The teams are fixed until the match is over.");
    playfield_walk(ada, 2, 0);
    assert_contains(puppet_do(ada, "look"), "You are on the red team.");
    assert_contains(puppet_do(bob, "timer pause"), "Only its players can stop this match.");
    assert_contains(puppet_do(bob, "timer reset"), "Only its players can stop this match.");
    assert_contains(puppet_do(ada, "timer reset"), "You call the match off.");
}

Test(matches, visitors_cannot_carry_an_arena_off)
{
    g_autoptr(stage_t) stage = playfield_harbor("football_pitch");
    puppet_t *ada = puppet_create(stage, "Ada");
    playfield_walk(ada, 5, 1);
    const char *const tries[] = {"get ball", "pickup ball", "pickup timer", "move ball 1 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        puppet_do(ada, "%s", tries[i]);
        cr_assert_neq(ada->code, WARREN__CODE__OK, "%s", tries[i]);
    }
}

Test(matches, a_timer_needs_rights_unless_it_is_open_to_all)
{
    g_autoptr(stage_t) stage =
        stage_new("objects: [{id: timer, behavior: game_timer}, {id: ball, behavior: football}]\n"
                  "rooms:\n"
                  "- {id: den, owner: Ada, floor: '000',\n"
                  "   objects: [{template: timer, at: [1, 0]}, {template: ball, at: [2, 0]}]}\n");
    puppet_t *bob = puppet_create(stage, "Bob");
    cr_assert_str_eq(puppet_do(bob, "use timer"), "The timer needs rights in this room.\n");
    cr_assert_str_eq(puppet_do(bob, "timer 60"), "The timer needs rights in this room.\n");
    assert_contains(puppet_do(puppet_create(stage, "Ada"), "timer start"), "You start a match");
}

Test(matches, game_furniture_without_a_floor_only_refuses)
{
    g_autoptr(stage_t) stage =
        stage_new("objects:\n"
                  "- {id: timer, behavior: game_timer, open_to_all: true}\n"
                  "- {id: ball, behavior: football}\n"
                  "- {id: tile, behavior: freeze_tile}\n"
                  "rooms: [{id: den, objects: [{template: timer}, {template: ball}, "
                  "{template: tile}]}]\n");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "timer start"), "There is no game here to time.");
    assert_contains(puppet_do(ada, "use ball"), "It needs a floor");
    assert_contains(puppet_do(ada, "use tile"), "Freeze is played on a floor.");
    assert_contains(puppet_do(ada, "throw 1 1"), "No match of Freeze is running.");
    assert_contains(puppet_do(ada, "scores"), "No game is played here.");
    assert_contains(puppet_do(ada, "timer reset"), "You clear the scores.");
}

Test(matches, the_timer_takes_only_the_lengths_of_the_rules_and_stands_still_in_a_pause)
{
    g_autoptr(stage_t) stage = playfield_harbor("football_pitch");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "timer 45"), "one of 30, 60, 120, 180, 300, 600.");
    cr_assert_str_eq(puppet_do(ada, "timer 60"), "You set a match timer to 60 seconds.\n");
    cr_assert_str_eq(puppet_do(ada, "timer pause"), "No match is running.\n");
    puppet_do(ada, "timer start");
    cr_assert_str_eq(puppet_do(ada, "timer start"), "The match is running already.\n");
    cr_assert_str_eq(play_wait(ada, MATCH_MS),
                     "45 seconds left. Red 0, blue 0.\n30 seconds left. Red 0, blue 0.\n");
    cr_assert_str_eq(puppet_do(ada, "use timer"), "You pause the match, with 30 seconds left.\n");
    cr_assert_str_empty(play_wait(ada, 10 * MATCH_MS));
    assert_contains(puppet_do(ada, "look"),
                    "A match is paused, with 30 seconds left: red 0, blue 0.");
    puppet_do(ada, "timer start");
    assert_lacks(play_wait(ada, MATCH_MS - 1), "over");
    assert_contains(play_wait(ada, 1), "The match is over. Nobody has scored.");
}

Test(matches, the_game_of_a_room_goes_by_priority_and_its_furniture_stays_during_a_match)
{
    g_autoptr(stage_t) stage =
        playfield_new("", "00000",
                      "{template: red_gate, at: [1, 0]}, {template: football, at: [2, 0]},"
                      "{template: freeze_tile, at: [3, 0]}, {template: banzai_tile, at: [4, 0]}");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    assert_contains(puppet_do(ada, "timer start"), "Battle Banzai");
    assert_contains(puppet_do(ada, "pickup glass"), "stays where it is until the match is over");
    assert_contains(puppet_do(ada, "pickup timer"), "stays where it is until the match is over");
    puppet_do(ada, "timer reset");
    puppet_do(ada, "pickup glass");
    assert_contains(puppet_do(ada, "scores"), "Freeze: no match is on.");
    puppet_do(ada, "pickup snow");
    assert_contains(puppet_do(ada, "scores"), "Football: no match is on.");
}

Test(matches, one_that_its_players_desert_is_called_off)
{
    g_autoptr(stage_t) stage = playfield_harbor("banzai_arena");
    puppet_t *bob = puppet_create(stage, "Bob");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_do(ada, "timer start");
    puppet_do(ada, "timer pause");
    puppet_drop(ada);
    assert_contains(play_wait(bob, 1), "The match is called off");
    cr_assert_str_eq(puppet_do(bob, "scores"), "Battle Banzai: no match is on.\n");
}

static int count_turns(stage_t *stage)
{
    int turns = 0;
    for (int64_t waited_ms = 0; waited_ms < MATCH_MS; waited_ms += TICK_MS) {
        stage_skip(stage, TICK_MS);
        turns += stage_step(stage);
        stage_settle(stage);
    }
    return turns;
}

Test(matches, a_room_does_not_tick_while_its_match_is_paused_or_over)
{
    g_autoptr(stage_t) stage = playfield_harbor("freeze_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_do(ada, "timer start");
    puppet_do(ada, "throw 0 1");
    puppet_do(ada, "timer pause");
    cr_assert_lt(count_turns(stage), MATCH_MS / TICK_MS / 4);
    puppet_do(ada, "timer start");
    assert_contains(play_wait(ada, MATCH_MS), "The match is over.");
    cr_assert_lt(count_turns(stage), MATCH_MS / TICK_MS / 4);
}

/* Bob is frozen, and a second snowball lies next to a block. */
static void play_into_the_thick(puppet_t *ada, puppet_t *bob)
{
    playfield_walk(ada, 1, 1);
    playfield_walk(bob, 3, 2);
    puppet_do(ada, "timer start");
    puppet_do(ada, "throw 2 2");
    assert_contains(play_wait(bob, FUSE_MS), "Ada's snowball freezes you.");
    assert_contains(puppet_do(ada, "throw 1 2"), "You throw a snowball at 1,2.");
}

Test(matches, survive_a_room_move_whole)
{
    g_autoptr(stage_t) stage = playfield_harbor("freeze_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    play_into_the_thick(ada, bob);
    json_decref(stage_admin(stage, "move room freeze_arena 1"));
    g_autoptr(json_t) room = inspect_room(stage, "freeze_arena");
    cr_assert_eq(json_integer_value(json_object_get(room, "shard")), 1);

    assert_contains(puppet_do(bob, "walk 4 4"), "You are frozen.");
    assert_contains(play_wait(bob, FUSE_MS), "Ada's snowball bursts at 1,2.");
    assert_contains(play_wait(bob, FROZEN_MS - FUSE_MS), "You thaw.");
    assert_contains(play_wait(bob, MATCH_MS), "The match is over. Red wins. Red 12, blue 0.");
}

Test(matches, end_cleanly_after_a_crash_with_nobody_frozen)
{
    g_autoptr(stage_t) stage = playfield_harbor("freeze_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    play_into_the_thick(ada, bob);
    puppet_do(ada, "timer pause");
    stage_advance(stage, SAVED_MS);
    stage_crash(stage, NULL);

    bob = puppet_connect(stage, "Bob");
    assert_contains(bob->read, "The match that you were in was called off.");
    assert_lacks(bob->read, "A match is");
    assert_contains(puppet_do(bob, "scores"), "Freeze: no match is on.\n");
    assert_lacks(puppet_do(bob, "map"), "snowball");
    playfield_walk(bob, 6, 0);
    assert_contains(puppet_do(bob, "timer start"), "You start a match of Freeze");
}

Test(matches, a_result_that_was_told_survives_a_crash_and_rows_add_up)
{
    g_autoptr(stage_t) stage = playfield_harbor("freeze_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    play_into_the_thick(ada, bob);
    assert_contains(play_wait(ada, MATCH_MS), "The match is over.");
    puppet_do(ada, "timer start");
    assert_contains(play_wait(ada, MATCH_MS), "Nobody has scored.");
    stage_crash(stage, NULL);
    assert_contains(puppet_do(puppet_connect(stage, "Bob"), "scores"),
                    "1. Ada: best 12, last 0, won 1 of 2\n2. Bob: best 0, last 0, won 0 of 2\n");
}

Test(matches, a_roller_may_carry_a_tile_off_in_mid_match)
{
    g_autoptr(stage_t) stage = stage_new(
        "objects:\n"
        "- {id: timer, behavior: game_timer, on_wall: true, open_to_all: true}\n"
        "- {id: gate, name: a red gate, behavior: game_gate, team: red}\n"
        "- {id: tile, behavior: freeze_tile}\n"
        "- {id: roller, behavior: roller, height: 0.5}\n"
        "rules: {games: {freeze: {fuse: 12s}}}\n"
        "rooms:\n"
        "- {id: mill, floor: \"0000\\n0000\", roller_speed: 20, objects: [{template: timer},\n"
        "   {template: gate, at: [1, 0]}, {template: roller, at: [2, 1], facing: east},\n"
        "   {template: tile, at: [2, 1]}]}\n");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_do(ada, "timer start");
    assert_contains(puppet_do(ada, "throw 2 1"), "You throw");
    assert_contains(play_wait(ada, CALL_MS), "Your snowball bursts at 2,1.");
    assert_contains(puppet_do(ada, "look tile"), "(at 3,1; clear)");
    assert_contains(play_wait(ada, CALL_MS), "The match is over.");
}

Test(matches, give_no_win_to_a_lone_player_who_scores_nothing)
{
    const char *const arenas[] = {"banzai_arena", "freeze_arena"};
    for (size_t i = 0; i < G_N_ELEMENTS(arenas); i++) {
        g_autoptr(stage_t) stage = playfield_harbor(arenas[i]);
        puppet_t *ada = playfield_join(stage, "Ada", "red");
        puppet_do(ada, "timer 30");
        puppet_do(ada, "timer start");
        assert_contains(play_wait(ada, MATCH_MS), "The match is over. Nobody has scored.");
        assert_contains(puppet_do(ada, "scores"), "won 0 of 1");
    }
}
