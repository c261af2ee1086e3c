#include "tests/actors/playfield.h"
#include "tests/support/suite.h"

TestSuite(banzai, .timeout = TEST_TIMEOUT_S);

/* A board of 7 by 5 from 0,1, with a row of bare floor above it and a match of ten minutes. */
static stage_t *new_board(const char *banzai, const char *tiles)
{
    g_autofree char *games = g_strdup_printf("lengths: [10m], banzai: {%s}", banzai);
    g_autofree char *objects =
        g_strdup_printf("{template: red_gate, at: [1, 0]}, {template: blue_gate, at: [6, 0]},"
                        "{template: red_scoreboard}, %s",
                        tiles != NULL ? tiles : "{template: banzai_tile, at: [0, 1], to: [6, 5]}");
    return playfield_new(games, "0000000/0000000/0000000/0000000/0000000/0000000", objects);
}

/* Walks to each of some tiles, given as "x,y x,y". Returns what the last walk showed. */
static const char *tour(puppet_t *puppet, const char *tiles)
{
    g_auto(GStrv) stops = g_strsplit(tiles, " ", -1);
    for (char **stop = stops; *stop != NULL; stop++) {
        playfield_walk(puppet, (*stop)[0] - '0', (*stop)[2] - '0');
    }
    return puppet->read;
}

static puppet_t *start_alone(stage_t *stage)
{
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_do(ada, "timer start");
    return ada;
}

Test(banzai, three_steps_lock_a_tile_and_an_enemy_takes_any_other)
{
    g_autoptr(stage_t) stage = new_board("steal_points: 5", NULL);
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    puppet_t *ada = start_alone(stage);
    cr_assert_str_eq(tour(ada, "1,1 1,0 1,1 1,0 1,1 2,1 2,0 2,1 3,1 3,0"), "You reach 3,0.\n");
    assert_row(ada, 1, "-Rsr---");
    assert_contains(puppet_do(ada, "map"), "s a glass tile, red, 2 steps of 3\n");
    tour(bob, "6,1 1,1 1,2");
    assert_row(ada, 1, "-Rbbbbb");
    assert_contains(puppet_do(ada, "scores"), "Red 1: Ada 1\nBlue 10: Bob 10\n");
    assert_contains(puppet_do(ada, "look scoreboard"), "showing 1");
}

Test(banzai, steps_count_only_for_players_in_a_running_match)
{
    g_autoptr(stage_t) stage = new_board("", NULL);
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    tour(ada, "1,1 2,0");
    puppet_do(ada, "timer start");
    tour(puppet_create(stage, "Bob"), "0,1 0,0");
    puppet_do(ada, "timer pause");
    tour(ada, "2,1 2,0");
    assert_row(ada, 1, "-------");
}

Test(banzai, a_lock_fills_what_unlocked_tiles_enclose_and_captures_locked_ones)
{
    g_autoptr(stage_t) stage = new_board("fill_points: 2", NULL);
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    puppet_t *ada = start_alone(stage);
    tour(bob, "5,1 2,2 2,3 2,2 2,3 2,2 2,5 6,5");
    cr_assert_eq(playfield_row(ada, 2)[2], 'B');
    tour(ada, "1,1 1,4 4,4 4,1 2,1 2,0 2,1 2,0");
    cr_assert_eq(playfield_row(ada, 2)[2], 'B', "only a lock fills");
    assert_contains(tour(ada, "2,1"), "You enclose 4 tiles for red.");
    assert_row(ada, 2, "-rRRr--");
    assert_row(ada, 3, "-rRRr--");
    assert_contains(puppet_do(ada, "scores"), "Red 9: Ada 9\n");
}

Test(banzai, a_region_that_touches_the_edge_is_not_filled)
{
    g_autoptr(stage_t) stage = new_board("", NULL);
    puppet_t *ada = start_alone(stage);
    assert_lacks(tour(ada, "1,1 1,3 3,3 3,1 3,0 3,1 3,0 3,1"), "enclose");
    assert_row(ada, 2, "-r-r---");
    assert_contains(puppet_do(ada, "scores"), "Red 1");
}

Test(banzai, a_diagonal_fence_holds)
{
    g_autoptr(stage_t) stage = new_board("", NULL);
    puppet_t *ada = start_alone(stage);
    assert_contains(tour(ada, "2,0 2,1 1,2 2,3 3,2 2,1 2,0 2,1"), "You enclose a tile for red.");
    assert_row(ada, 2, "-rRr---");
}

Test(banzai, each_lock_takes_only_the_largest_region)
{
    g_autoptr(stage_t) stage = new_board("", NULL);
    puppet_t *ada = start_alone(stage);
    tour(ada, "0,0 0,3 5,3 5,1 1,1 2,2 2,1");
    assert_contains(tour(ada, "2,0 2,1"), "You enclose 2 tiles for red.");
    assert_row(ada, 2, "r-rRRr-");
    assert_contains(tour(ada, "3,1 3,0 3,1"), "You enclose a tile for red.");
    assert_row(ada, 2, "rRrRRr-");
}

Test(banzai, a_gap_in_the_board_is_no_fence)
{
    g_autoptr(stage_t) stage = new_board("", "{template: banzai_tile, at: [1, 1], to: [3, 2]},"
                                             "{template: banzai_tile, at: [1, 3]},"
                                             "{template: banzai_tile, at: [3, 3]}");
    puppet_t *ada = start_alone(stage);
    assert_lacks(tour(ada, "1,3 3,3 3,1 2,1 2,0 2,1 2,0 2,1"), "enclose");
    assert_row(ada, 2, ".r-r...");
}

Test(banzai, the_puck_steps_on_tiles_for_its_kicker)
{
    g_autoptr(stage_t) stage = new_board("", "{template: banzai_puck, at: [2, 1]},"
                                             "{template: banzai_tile, at: [0, 1], to: [6, 5]}");
    puppet_t *ada = start_alone(stage);
    tour(ada, "1,1");
    assert_contains(puppet_do(ada, "use puck"), "You kick the puck east.");
    assert_contains(play_wait(ada, 6 * TICK_MS), "The puck stops at 4,1.");
    assert_row(ada, 1, "-@-rosr");
}

Test(banzai, a_pad_flings_a_player_to_another_that_is_free_and_no_further)
{
    g_autoptr(stage_t) stage =
        new_board("", "{template: banzai_pad, at: [0, 1]}, {template: banzai_pad, at: [6, 5]}");
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(playfield_walk(ada, 0, 1), "A spring pad flings you to 6,5.");
    cr_assert_str_empty(play_wait(ada, 4 * TICK_MS));
    assert_lacks(playfield_walk(puppet_create(stage, "Bob"), 0, 1), "flings");
}

Test(banzai, a_whole_match_in_the_harbor_ends_when_the_board_is_locked)
{
    g_autoptr(stage_t) stage = playfield_harbor("banzai_arena");
    puppet_t *ada = playfield_join(stage, "Ada", "red");
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    puppet_do(ada, "timer 120");
    puppet_do(bob, "timer start");
    tour(bob, "5,2 5,1 5,2 5,1 5,2 5,0");
    tour(ada, "0,7 7,7 7,2 6,2 5,3 4,2 0,2");
    tour(ada, "0,7 7,7 7,2 6,2 5,3 4,2 0,2");
    assert_contains(puppet_do(bob, "scores"), "Blue 1: Bob 1\n");
    assert_contains(tour(ada, "0,7 7,7 7,2 6,2 5,3 4,2 1,2"),
                    "The match is over. Red wins. Red 24, blue 1.");
    assert_row(bob, 2, "RPRRRBRR");
    assert_contains(puppet_do(bob, "scores"), "1. Ada: best 24, last 24, won 1 of 1\n"
                                              "2. Bob: best 1, last 1, won 0 of 1\n");
    puppet_do(bob, "timer start");
    assert_row(bob, 3, "--------");
}

static fate_t count_deliveries(const Warren__Envelope *envelope, void *count)
{
    *(int *)count += envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY;
    return FATE_DELIVER;
}

Test(banzai, a_crowd_on_a_large_board_makes_two_events_a_tick)
{
    enum {
        SIDE = 32,
        CROWD = 24,
    };
    g_autoptr(GString) floor = g_string_new(NULL);
    for (int y = 0; y <= SIDE; y++) {
        g_string_append_printf(floor, "%0*d/", SIDE, 0);
    }
    g_autoptr(stage_t) stage = playfield_new("lengths: [10m]", floor->str,
                                             "{template: red_gate, at: [0, 0]},"
                                             "{template: banzai_tile, at: [0, 1], to: [31, 32]}");
    puppet_t *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("Runner%c", 'a' + i);
        crowd[i] = puppet_create(stage, name);
        playfield_walk(crowd[i], CROWD - i, 1);
    }
    puppet_do(crowd[0], "timer start");
    for (int i = 0; i < CROWD; i++) {
        puppet_do(crowd[i], "walk %d %d", CROWD - i, SIDE);
    }
    int events = 0;
    stage_filter(stage, count_deliveries, &events);
    stage_advance(stage, TICK_MS);
    stage_filter(stage, NULL, NULL);
    cr_assert(events > 0 && events <= 2 * STAGE_GATEWAYS, "%d", events);
    stage_advance(stage, TICK_MS);
    assert_row(crowd[0], 2, "-rrrrrrrrrrrrrrrrrrrrrrrr-------");
}

Test(banzai, teams_with_the_same_score_share_the_win)
{
    g_autoptr(stage_t) stage = new_board("", NULL);
    puppet_t *bob = playfield_join(stage, "Bob", "blue");
    puppet_t *ada = start_alone(stage);
    tour(ada, "1,1 1,0 1,1 1,0 1,1");
    tour(bob, "6,1 6,0 6,1 6,0 6,1");
    assert_contains(play_wait(ada, INT64_C(10) * 60 * 1000), "Red and blue share the win.");
}
