#include "tests/actors/playfield.h"
#include "tests/support/suite.h"

enum {
    KICK_MS = 6 * TICK_MS,
    KICKOFF_MS = 2 * TICK_MS,
    MATCH_MS = 30000,
    CENTRE = 3,
    SIDE = 7,
    HEADINGS = 8,
};

static const int EAST_BY[HEADINGS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int SOUTH_BY[HEADINGS] = {-1, -1, 0, 1, 1, 1, 0, -1};

TestSuite(football, .timeout = TEST_TIMEOUT_S);

static void assert_stops_at(const char *text, int x, int y)
{
    g_autofree char *stop = g_strdup_printf("The ball stops at %d,%d.", x, y);
    assert_contains(text, stop);
}

/* The ball is at the centre and goes one tile, with no floor on the first `holes` headings. Ada
 * kicks it and is gone before the tick, so that she is not in its way. */
static void assert_rebound(const int *headings, size_t holes)
{
    char floor[] = "0000000/0000000/0000000/0000000/0000000/0000000/0000000";
    for (size_t i = 0; i < holes; i++) {
        floor[(CENTRE + SOUTH_BY[headings[i]]) * (SIDE + 1) + CENTRE + EAST_BY[headings[i]]] = 'x';
    }
    g_autoptr(stage_t) stage =
        playfield_new("football: {kick_tiles: 1}", floor, "{template: football, at: [3, 3]}");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    playfield_walk(ada, CENTRE - 2 * EAST_BY[headings[0]], 0);
    playfield_walk(ada, CENTRE - 2 * EAST_BY[headings[0]], CENTRE - SOUTH_BY[headings[0]]);
    playfield_walk(ada, CENTRE - EAST_BY[headings[0]], CENTRE - SOUTH_BY[headings[0]]);
    assert_contains(puppet_do(ada, "use ball"), "You kick");
    puppet_do(ada, "out");
    assert_stops_at(play_wait(bob, TICK_MS), CENTRE + EAST_BY[headings[holes]],
                    CENTRE + SOUTH_BY[headings[holes]]);
}

Test(football, a_diagonal_ball_tries_its_rebounds_in_order)
{
    static const int orders[][4] = {{1, 7, 3, 5}, {3, 5, 1, 7}, {5, 3, 7, 1}, {7, 1, 5, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        for (size_t holes = 1; holes < G_N_ELEMENTS(orders[i]); holes++) {
            assert_rebound(orders[i], holes);
        }
    }
}

/* Ada, at 0,0, kicks the ball east from 1,0. */
static void assert_kick(const char *floor, const char *more, int stop_x)
{
    g_autofree char *objects = g_strdup_printf("{template: football, at: [1, 0]}%s", more);
    g_autoptr(stage_t) stage = playfield_new("", floor, objects);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(ada, "use ball"), "You kick the ball east.\n");
    assert_stops_at(play_wait(ada, KICK_MS), stop_x, 0);
}

Test(football, a_straight_ball_goes_six_tiles_and_turns_back_from_what_is_in_its_way)
{
    assert_kick("000000000", "", 7);
    assert_kick("000000", "", 3);
    assert_kick("000001111", "", 7);
    assert_kick("000002222", "", 1);
    assert_kick("000000000", ", {template: freeze_block, at: [6, 0]}", 3);
    assert_kick("000", "", 1);
    assert_kick("00", "", 1);
}

Test(football, walking_into_the_ball_kicks_it_and_a_dribble_is_told_once)
{
    g_autoptr(stage_t) stage =
        playfield_new("", "000000000000", "{template: football, at: [1, 0]}");
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_str_eq(playfield_walk(ada, 3, 0), "You kick the ball east.\nYou reach 3,0.\n");
    assert_stops_at(play_wait(ada, KICK_MS), 9, 0);
    assert_row(ada, 0, "+..@.....o..");
}

Test(football, a_goal_takes_only_a_ball_that_comes_at_its_mouth)
{
    for (int heading = 0; heading < HEADINGS; heading++) {
        g_autofree char *world = g_strdup_printf(
            "objects:\n"
            "- {id: ball, behavior: football}\n"
            "- {id: goal, behavior: football_goal, team: red, blocks_movement: true}\n"
            "rules: {games: {football: {kick_tiles: 1}}}\n"
            "rooms:\n"
            "- {id: yard, floor: \"00000\\n00000\\n00000\\n00000\\n00000\", entry: [%d, %d],\n"
            "   objects: [{template: goal, at: [2, 2], facing: south},\n"
            "             {template: ball, at: [%d, %d]}]}\n",
            2 - 2 * EAST_BY[heading], 2 - 2 * SOUTH_BY[heading], 2 - EAST_BY[heading],
            2 - SOUTH_BY[heading]);
        g_autoptr(stage_t) stage = stage_new(world);
        puppet_t *ada = puppet_create(stage, "Ada");
        assert_contains(puppet_do(ada, "use ball"), "You kick");
        bool is_goal = strstr(play_wait(ada, TICK_MS), "You score for red! Red 1.") != NULL;
        cr_assert_eq(is_goal, SOUTH_BY[heading] < 0, "heading %d: %s", heading, ada->read);
    }
}

Test(football, a_counter_turns_over_at_a_hundred)
{
    g_autoptr(stage_t) stage = playfield_new("", "000/000/000",
                                             "{template: football, at: [1, 0]}, {template: "
                                             "red_scoreboard}, {template: red_goal, at: [2, 0], "
                                             "facing: west}");
    puppet_t *ada = puppet_create(stage, "Ada");
    for (int goals = 1; goals <= 100; goals++) {
        puppet_do(ada, "use ball");
        stage_advance(stage, TICK_MS + KICKOFF_MS);
        g_autofree char *shown = g_strdup_printf("showing %d)", goals % 100);
        assert_contains(puppet_do(ada, "look scoreboard"), shown);
    }
}

Test(football, a_rolling_ball_that_is_picked_up_is_at_rest_when_it_is_placed_again)
{
    g_autoptr(stage_t) stage = playfield_new("", "000000000", "{template: football, at: [1, 0]}");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "use ball");
    stage_advance(stage, TICK_MS);
    puppet_do(ada, "pickup ball");
    puppet_do(ada, "place ball 4 0");
    stage_advance(stage, KICK_MS);
    assert_row(ada, 0, "@...o....");
}

Test(football, a_whole_match_in_the_harbor_goes_on_through_a_room_move)
{
    g_autoptr(stage_t) stage = playfield_harbor("football_pitch");
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *bob = puppet_create(stage, "Bob");
    playfield_walk(ada, 4, 2);
    assert_contains(puppet_do(bob, "timer start"), "You start a match of Football");
    puppet_do(ada, "use ball");
    stage_advance(stage, 2 * TICK_MS);
    json_decref(stage_admin(stage, "move room football_pitch 1"));
    assert_contains(play_wait(bob, KICK_MS), "Ada scores for red! Red 1, blue 0.\n");
    assert_contains(puppet_do(ada, "look ball"), "at 5,2; at rest");

    puppet_do(ada, "use ball");
    playfield_walk(ada, 4, 0);
    playfield_walk(bob, 6, 1);
    assert_contains(play_wait(ada, KICK_MS), "The ball is ready at 5,2.");
    playfield_walk(bob, 6, 2);
    assert_contains(playfield_walk(bob, 5, 2), "You kick the ball west.");
    assert_contains(play_wait(bob, KICK_MS), "You score for blue! Red 2, blue 1.");
    assert_contains(play_wait(bob, MATCH_MS), "The match is over. Red wins. Red 2, blue 1.");
}

Test(football, the_ball_cannot_be_kicked_between_a_goal_and_the_kickoff)
{
    g_autoptr(stage_t) stage = playfield_new(
        "", "000/000/000",
        "{template: football, at: [1, 0]}, {template: red_goal, at: [2, 0], facing: west}");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(playfield_walk(ada, 1, 0), "You score for red!");
    cr_assert_str_eq(puppet_do(ada, "use ball"), "Wait for the kickoff.\n");
    cr_assert_str_empty(play_wait(ada, 1));
    assert_contains(play_wait(ada, KICKOFF_MS), "The ball is ready at 1,0.");
}
