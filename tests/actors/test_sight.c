#include "tests/actors/plaza.h"
#include "tests/support/pit.h"
#include "tests/support/suite.h"

static const char SCREEN[] = "{template: screen, at: [2, 0]}";

TestSuite(sight, .timeout = TEST_TIMEOUT_S);

Test(sight, a_map_shows_coordinates_heights_things_and_a_legend)
{
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = "00000000000/000x0000012",
                  .objects = "{template: table, at: [4, 1]}, {template: chair, at: [2, 1]}",
                  .loot = "{item: tail, at: [3, 0]}",
                  .spawns = "{creature: rat, at: [7, 0]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    plaza_go(puppet_create(stage, "Bo"), 0, 1);
    plaza_go(ada, 1, 0);
    cr_assert_str_eq(puppet_do(ada, "map"), "                        1\n"
                                            "    0 1 2 3 4 5 6 7 8 9 0\n"
                                            "  0 + @ . * . . . & . . .\n"
                                            "  1 P . h   # # # . . 1 2\n"
                                            "@ you\n+ the entry\n. floor\n* a tail\n& a rat\n"
                                            "P Bo\nh a chair\n# a table\n"
                                            "1 floor, 1 high\n2 floor, 2 high\n");
}

Test(sight, a_map_shows_what_can_be_used_by_its_initial)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){
        .floor = "00", .objects = "{template: pillar, at: [1, 0]}", .pillar = "max_uses: 1"});
    assert_contains(puppet_do(puppet_create(stage, "Ada"), "map"), " @ p\n@ you\np a pillar\n");
}

Test(sight, a_look_gives_a_board_one_line)
{
    g_autoptr(GString) objects = g_string_new("{template: chair, at: [0, 1]},"
                                              "{template: chair, at: [0, 2]}");
    for (int i = 0; i < 9; i++) {
        g_string_append_printf(objects, ",{template: plank, at: [%d, %d]}", 1 + i % 3, i / 3);
    }
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = "0000/0000/0000", .objects = objects->str});
    cr_assert_str_eq(puppet_do(puppet_create(stage, "Ada"), "look"),
                     "The Plaza\nExits: north\nYou are at 0,0, facing north.\n"
                     "You see a chair here. (x2) (at 0,1 and at 0,2)\n"
                     "You see a plank here. (x9) (between 1,0 and 3,2)\n");
}

Test(sight, a_screen_hides_from_map_look_and_attack)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){
        .floor = "00000/x000x", .objects = SCREEN, .spawns = "{creature: rat, at: [4, 0]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "map"), "  0 @ . S ? ?\n");
    assert_lacks(ada->read, "rat");
    assert_contains(puppet_do(ada, "look screen"), "You see a screen (at 2,0).");
    play_refused(ada, "look rat", "You cannot see a rat from here. Try 'walk to rat'.");
    play_refused(ada, "attack rat", "You cannot see a rat from here.");
    plaza_walk(ada, "walk to rat", "You reach");
    assert_contains(puppet_do(ada, "look rat"), "You see a rat (at 4,0).");
    puppet_do(ada, "attack rat");
    pit_await(ada, "You kill a rat");
}

Test(sight, high_ground_hides_but_gaps_and_low_furniture_do_not)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = "00x1020", .objects = "{template: crate, at: [1, 0]}"});
    assert_contains(puppet_do(puppet_create(stage, "Ada"), "map"), "  0 @ #   1 . 2 ?\n");
}

Test(sight, is_the_same_both_ways)
{
    enum {
        WIDTH = 6,
        DEPTH = 4,
        TILES = WIDTH * DEPTH
    };
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = "000000/000000/000000/000000",
                  .objects = "{template: screen, at: [2, 1]}, {template: screen, at: [3, 2]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    bool is_visited[TILES] = {false};
    bool is_hidden[TILES][TILES] = {{false}};
    for (int from = 0; from < TILES; from++) {
        puppet_do(ada, "walk %d %d", from % WIDTH, from / WIDTH);
        is_visited[from] = ada->code == WARREN__CODE__OK;
        stage_advance(stage, 2 * WIDTH * PLAZA_TICK_MS);
        puppet_read(ada);
        g_auto(GStrv) rows = g_strsplit(puppet_do(ada, "map"), "\n", -1);
        for (int to = 0; to < TILES; to++) {
            is_hidden[from][to] = rows[1 + to / WIDTH][4 + 2 * (to % WIDTH)] == '?';
        }
    }
    unsigned hidden = 0;
    for (int from = 0; from < TILES; from++) {
        for (int to = 0; is_visited[from] && to < TILES; to++) {
            hidden += is_hidden[from][to];
            cr_assert(!is_visited[to] || is_hidden[from][to] == is_hidden[to][from]);
        }
    }
    cr_assert_gt(hidden, 0);
}

Test(sight, an_attacker_out_of_sight_can_be_fought)
{
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = "00000", .objects = SCREEN, .spawns = "{creature: wolf, at: [4, 0]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    pit_await(ada, "A wolf hits you");
    puppet_do(ada, "attack wolf");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    pit_await(ada, "You hit a wolf");
}
