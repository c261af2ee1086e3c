#include "tests/actors/plaza.h"
#include "tests/support/inspect.h"
#include "tests/support/pit.h"
#include "tests/support/suite.h"

enum {
    RESET_MS = 60000
};

static const char SQUARE[] = "00000/00000/00000/00000/00000";

TestSuite(loose_items, .timeout = TEST_TIMEOUT_S);

Test(loose_items, lie_where_they_are_dropped_and_are_taken_from_beside)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = SQUARE});
    puppet_t *ada = puppet_create(stage, "Ada");
    plaza_go(ada, 4, 4);
    puppet_do(ada, "drop key");
    plaza_go(ada, 2, 2);
    assert_contains(puppet_do(ada, "look"), "You see a key here. (at 4,4)\n");
    play_refused(ada, "get key", "A key is out of reach. Try 'walk to key'.");
    play_refused(ada, "get all", "Try 'walk to a key'.");
    plaza_walk(ada, "walk to a key", "You reach 3,3.");
    cr_assert_str_eq(puppet_do(ada, "get key"), "You get a key.\n");
}

Test(loose_items, join_only_on_one_tile_and_the_one_within_reach_is_meant)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = SQUARE});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "drop 5 coins");
    plaza_go(ada, 3, 0);
    puppet_do(ada, "drop 1 coin");
    puppet_do(ada, "drop 2 coins");
    g_auto(GStrv) stacks = inspect_ids(stage, "plaza", "coin");
    cr_assert_eq(g_strv_length(stacks), 2);
    play_refused(ada, "get 4 coins", "only 3 of those");
    assert_contains(puppet_do(ada, "get all"), "(x3)");
    cr_assert_eq(inspect_count(stage, "plaza", "coin"), 5);
}

Test(loose_items, containers_and_receivers_must_be_within_reach)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = SQUARE,
                            .loot = "{id: near, item: tub, at: [4, 0]}, {item: tail, inside: near},"
                                    "{id: far, item: tub, at: [4, 4]}"});
    puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *const commands[] = {"put key in tub", "get tail from tub", "look in tub"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        play_refused(ada, commands[i], "A tub is out of reach. Try 'walk to tub'.");
    }
    cr_assert_str_eq(puppet_do(ada, "look tub"),
                     "You see a tub (at 4,0).\nYou are too far off to see inside.\n");
    play_refused(ada, "look tail", "You do not see that here.");
    plaza_go(ada, 3, 3);
    cr_assert_str_eq(puppet_do(ada, "put key in tub"), "You put a key in a tub.\n");
    assert_contains(puppet_do(ada, "look in tub"), "(at 4,4).\nIt holds:\n  a key\n");
    play_refused(ada, "give bag to bo", "Bo is out of reach. Try 'walk to bo'.");
    plaza_walk(ada, "walk to bo", "You reach 1,1.");
    cr_assert_str_eq(puppet_do(ada, "give bag to bo"), "You give a bag to Bo.\n");
}

Test(loose_items, room_loot_keeps_to_its_tiles_and_never_piles_up)
{
    g_autoptr(stage_t) stage = plaza_new(
        (plaza_t){.floor = SQUARE,
                  .loot = "{item: nail, quantity: 2}, {item: nail, quantity: 3, at: [4, 4]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(puppet_do(ada, "get nails"), "(x2)");
    for (int i = 0; i < 3; i++) {
        stage_advance(stage, RESET_MS);
        assert_contains(puppet_do(ada, "look"), "a nail here. (x5) (at 4,4 and at 0,0)");
    }
    puppet_do(ada, "get nails");
    plaza_go(ada, 2, 0);
    puppet_do(ada, "drop 2 nails");
    stage_advance(stage, 2 * RESET_MS);
    cr_assert_eq(inspect_count(stage, "plaza", "nail"), 5);
}

Test(loose_items, a_creature_drops_all_where_it_dies)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = SQUARE, .spawns = "{creature: rat, at: [3, 2]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "attack rat");
    pit_await(ada, "You kill a rat");
    assert_contains(puppet_do(ada, "look"), "a nail here. (at 3,2)\nYou see a tail here. (at 3,2)");
}

Test(loose_items, a_creature_with_no_tile_stands_near_the_entry)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = "000", .spawns = "{creature: rat}"});
    assert_contains(puppet_create(stage, "Ada")->read, "a rat here. (at 1,0)");
}

Test(loose_items, one_under_furniture_is_reached_from_beside_that)
{
    plaza_t plaza = {.floor = "000000/000000/000000"};
    g_autoptr(stage_t) stage = plaza_new(plaza);
    puppet_t *ada = puppet_create(stage, "Ada");
    plaza_go(ada, 4, 1);
    puppet_do(ada, "drop key");
    plaza_go(ada, 0, 1);
    puppet_do(ada, "quit");
    stage_advance(stage, RESET_MS);
    plaza.objects = "{template: stage, at: [3, 0]}";
    ada = plaza_rebuild(stage, plaza);
    play_refused(ada, "walk 4 1", "blocked by a stage");
    play_refused(ada, "get key", "Try 'walk to key'.");
    plaza_walk(ada, "walk to key", "You reach 2,1.");
    cr_assert_str_eq(puppet_do(ada, "get key"), "You get a key.\n");
}
