#include "content/floor.h"
#include "tests/actors/plaza.h"
#include "tests/support/suite.h"

static const char NO_WAY[] = "There is no way to get there.";

TestSuite(paths, .timeout = TEST_TIMEOUT_S);

static void assert_trail(plaza_t plaza, int x, int y, const char *expected)
{
    g_autoptr(stage_t) stage = plaza_new(plaza);
    puppet_t *ada = puppet_create(stage, "Ada");
    g_autoptr(GString) trail = g_string_new(NULL);
    plaza_watch_t watch = {.trail = trail};
    plaza_watch(stage, &watch);
    plaza_go(ada, x, y);
    cr_assert_str_eq(trail->str, expected);
    stage_filter(stage, NULL, NULL);
}

static int32_t height_after_walk(puppet_t *player, int x, int y)
{
    plaza_watch_t watch = {0};
    plaza_watch(player->stage, &watch);
    plaza_go(player, x, y);
    stage_filter(player->stage, NULL, NULL);
    return watch.last_z;
}

Test(paths, climb_and_descend_no_more_than_the_largest_step)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = "01224/xxx0x"});
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_eq(height_after_walk(ada, 2, 0), 2 * FLOOR_STEPS_PER_UNIT);
    play_refused(ada, "walk 4 0", NO_WAY);
    play_refused(ada, "walk 3 1", NO_WAY);
    ada = plaza_rebuild(stage, (plaza_t){.floor = "01224/xxx0x", .grid = "step_max: 2"});
    cr_assert_eq(height_after_walk(ada, 4, 0), 4 * FLOOR_STEPS_PER_UNIT);
}

Test(paths, take_a_step_of_exactly_the_largest_height)
{
    plaza_t plaza = {
        .floor = "000", .objects = "{template: pillar, at: [1, 0]}", .pillar = "height: 1.5"};
    g_autoptr(stage_t) stage = plaza_new(plaza);
    cr_assert_eq(plaza_go(puppet_create(stage, "Ada"), 2, 0), 2);
    plaza.pillar = "height: 1.75";
    g_autoptr(stage_t) higher = plaza_new(plaza);
    play_refused(puppet_create(higher, "Ada"), "walk 2 0", NO_WAY);
}

Test(paths, go_up_stacks_as_up_stairs)
{
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = "000/xx0",
                  .objects = "{template: slab, at: [1, 0]}, {template: slab, at: [2, 0]},"
                             "{template: slab, at: [2, 0]}, {template: plank, at: [2, 0]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_eq(height_after_walk(ada, 2, 0), 2 * FLOOR_STEPS_PER_UNIT);
    cr_assert_eq(height_after_walk(ada, 1, 0), FLOOR_STEPS_PER_UNIT);
}

/* The plank is laid on a pillar, which then flattens. */
static puppet_t *build_bridge(stage_t **stage, const char *grid)
{
    plaza_t plaza = {.floor = "xx0xx/12021/1x0x1/10001",
                     .entry = "2, 3",
                     .grid = grid,
                     .objects = "{template: pillar, at: [2, 1]}, {template: plank, at: [2, 1]}"};
    *stage = plaza_new(plaza);
    puppet_create(*stage, "Ada");
    plaza.pillar = "height: 0";
    return plaza_rebuild(*stage, plaza);
}

Test(paths, lead_both_under_and_over_a_bridge)
{
    g_autoptr(stage_t) stage = NULL;
    puppet_t *ada = build_bridge(&stage, NULL);
    cr_assert_eq(height_after_walk(ada, 2, 1), 0);
    cr_assert_eq(plaza_go(ada, 2, 0), 1);
    plaza_go(ada, 1, 1);
    cr_assert_eq(height_after_walk(ada, 2, 1), 2 * FLOOR_STEPS_PER_UNIT);
    cr_assert_eq(plaza_go(ada, 3, 1), 1);
}

Test(paths, do_not_lead_under_a_bridge_without_headroom)
{
    g_autoptr(stage_t) stage = NULL;
    play_refused(build_bridge(&stage, "headroom: 2.25"), "walk 2 0", NO_WAY);
}

Test(paths, keep_off_the_whole_footprint_as_it_is_turned)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = "00000/00000/00000/00000",
                            .objects = "{template: table, at: [1, 0], facing: east},"
                                       "{template: table, at: [2, 1]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const blocked[] = {"walk 1 0", "walk 1 1", "walk 1 2",
                                   "walk 2 1", "walk 3 1", "walk 4 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(blocked); i++) {
        play_refused(ada, blocked[i], "That tile is blocked by a table.");
    }
    play_refused(ada, "walk 2 0", NO_WAY);
    cr_assert_eq(plaza_go(ada, 2, 2), 4);
}

Test(paths, cut_one_corner_but_never_squeeze_between_two)
{
    assert_trail((plaza_t){.floor = "00/x0"}, 1, 1, " 1,1");
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = "00/x0", .objects = "{template: crate, at: [1, 0]}"});
    play_refused(puppet_create(stage, "Ada"), "walk 1 1", NO_WAY);
}

Test(paths, prefer_straight_to_diagonal_and_level_to_climbing)
{
    assert_trail((plaza_t){.floor = "0000/0000/0000", .entry = "0, 1"}, 3, 1, " 1,1 2,1 3,1");
    assert_trail((plaza_t){.floor = "010/000"}, 2, 1, " 1,1 2,1");
    assert_trail((plaza_t){.floor = "000/010"}, 2, 1, " 1,0 2,1");
    /* One climb costs less than two diagonals add. */
    assert_trail((plaza_t){.floor = "010/000"}, 2, 0, " 1,0 2,0");
}

Test(paths, end_on_seats_but_do_not_cross_them)
{
    assert_trail((plaza_t){.floor = "000/000", .objects = "{template: chair, at: [1, 0]}"}, 2, 0,
                 " 1,1 2,0");
}

Test(paths, reach_every_edge_and_nothing_beyond)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = "000/0x0/000"});
    puppet_t *ada = puppet_create(stage, "Ada");
    const int rim[][2] = {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(rim); i++) {
        cr_assert_eq(plaza_go(ada, rim[i][0], rim[i][1]), 1);
    }
    const char *const beyond[] = {
        "walk -1 0", "walk 0 -1",    "walk 3 0", "walk 0 3",
        "walk 1 1",  "walk 65536 0", "walk 3 3", "walk 0 99999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(beyond); i++) {
        play_refused(ada, beyond[i], "There is no floor there.");
    }
    Warren__Action action = WARREN__ACTION__INIT;
    action.verb = "walk";
    action.has_x = action.has_y = true;
    action.x = INT32_MIN;
    action.y = INT32_MAX;
    Warren__Request request = WARREN__REQUEST__INIT;
    request.id = ++ada->last_sent;
    request.body_case = WARREN__REQUEST__BODY_ACTION;
    request.action = &action;
    unsigned replies = ada->replies;
    puppet_send(ada, &request);
    assert_contains(puppet_await(ada, replies + 1), "There is no floor there.");
}

/* One corridor, which winds over every other row. */
static char *draw_maze(void)
{
    GString *floor = g_string_new(NULL);
    for (int y = 0; y < FLOOR_SIDE_MAX; y++) {
        int gap = y % 4 == 1 ? FLOOR_SIDE_MAX - 1 : 0;
        g_string_append(floor, y > 0 ? "/" : "");
        for (int x = 0; x < FLOOR_SIDE_MAX; x++) {
            g_string_append_c(floor, y % 2 == 0 || x == gap ? '0' : 'x');
        }
    }
    return g_string_free(floor, false);
}

Test(paths, cross_the_largest_maze_unless_the_node_limit_forbids)
{
    g_autofree char *maze = draw_maze();
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = maze});
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "walk 0 127", "Try a tile on the way.");
    assert_contains(puppet_do(ada, "map"), "\n127 .\n");

    ada = plaza_rebuild(stage, (plaza_t){.floor = maze, .grid = "path_nodes_max: 16384"});
    /* 64 rows, with both corners of each turn cut. */
    cr_assert_eq(plaza_go(ada, 0, 127), 64 * 127);
}
