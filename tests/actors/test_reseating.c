#include "content/floor.h"
#include "tests/actors/plaza.h"
#include "tests/support/suite.h"

static const char SQUARE[] = "00000/00000/00000/00000/00000";

TestSuite(reseating, .timeout = TEST_TIMEOUT_S);

Test(reseating, a_new_floor_gives_everything_a_spot)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.objects = "{id: box, template: crate}", .spawns = "{creature: rat}"});
    puppet_do(puppet_create(stage, "Ada"), "drop key");
    puppet_t *ada =
        plaza_rebuild(stage, (plaza_t){.floor = "0000",
                                       .objects = "{id: box, template: crate, at: [3, 0]}",
                                       .spawns = "{creature: rat}"});
    cr_assert_str_eq(puppet_do(ada, "look"), "The Plaza\nExits: north\n"
                                             "You are at 0,0, facing north.\n"
                                             "You see a rat here. (at 1,0)\n"
                                             "You see a crate here. (at 3,0)\n"
                                             "You see a key here. (at 0,0)\n");
}

Test(reseating, a_floor_that_is_gone_leaves_everything_within_reach)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = SQUARE, .objects = "{id: box, template: crate, at: [3, 0]}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "walk 4 4");
    stage_advance(stage, 2 * PLAZA_TICK_MS);
    puppet_do(ada, "drop key");
    ada = plaza_rebuild(stage, (plaza_t){.objects = "{id: box, template: crate}"});
    cr_assert_str_eq(puppet_do(ada, "look"),
                     "The Plaza\nExits: north\nYou see a crate here.\nYou see a key here.\n");
    cr_assert_str_eq(puppet_do(ada, "get key"), "You get a key.\n");
    play_refused(ada, "stop", "You are not walking.");
}

static void furnish(puppet_t *player, const char *name, int x, int y)
{
    puppet_do(player, "get %s", name);
    const char *answer = puppet_do(player, "place %s %d %d", name, x, y);
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s", answer);
}

Test(reseating, a_shrunken_floor_loses_nothing)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = SQUARE, .loot = "{item: crate}, {item: stage}"});
    puppet_t *ada = puppet_create(stage, "Ada");
    furnish(ada, "crate", 4, 0);
    furnish(ada, "stage", 1, 1);
    plaza_go(ada, 4, 4);
    puppet_do(ada, "drop key");
    ada = plaza_rebuild(stage, (plaza_t){.floor = "000/000"});
    plaza_assert_at(ada, 0, 0);
    assert_contains(ada->read, "a crate here. (at 2,0)");
    cr_assert_str_eq(puppet_do(ada, "get stage"), "You get a stage.\n");
    cr_assert_str_eq(puppet_do(ada, "get key"), "You get a key.\n");
    plaza_go(ada, 1, 1);
    audit_report_free(stage_audit(stage));
}

Test(reseating, the_rooms_own_stack_follows_its_files_onto_a_shrunken_floor)
{
    g_autoptr(stage_t) stage =
        plaza_new((plaza_t){.floor = SQUARE,
                            .objects = "{id: low, template: slab, at: [4, 4]},"
                                       "{id: high, template: slab, at: [4, 4]}"});
    puppet_create(stage, "Ada");
    puppet_t *ada =
        plaza_rebuild(stage, (plaza_t){.floor = "000/000",
                                       .objects = "{id: low, template: slab, at: [2, 1]},"
                                                  "{id: high, template: slab, at: [2, 1]}"});
    assert_contains(ada->read, "a slab here. (x2) (at 2,1)\n");
}

Test(reseating, furniture_makes_way_for_a_new_entry)
{
    g_autoptr(stage_t) stage = plaza_new((plaza_t){.floor = "000", .loot = "{item: crate}"});
    furnish(puppet_create(stage, "Ada"), "crate", 2, 0);
    puppet_t *ada = plaza_rebuild(stage, (plaza_t){.floor = "000", .entry = "2, 0"});
    assert_contains(ada->read, "a crate here. (at 1,0)");
}

Test(reseating, stacks_rise_and_fall_with_the_floor)
{
    plaza_t plaza = {.floor = "000",
                     .grid = "step_max: 9",
                     .objects = "{template: slab, at: [1, 0]}, {template: slab, at: [1, 0]}"};
    g_autoptr(stage_t) stage = plaza_new(plaza);
    puppet_create(stage, "Ada");
    const char *const floors[] = {"030", "010", "000"};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        plaza.floor = floors[i];
        puppet_t *ada = plaza_rebuild(stage, plaza);
        plaza_watch_t watch = {0};
        plaza_watch(stage, &watch);
        plaza_go(ada, 1, 0);
        stage_filter(stage, NULL, NULL);
        cr_assert_eq(watch.last_z, (floors[i][1] - '0' + 2) * FLOOR_STEPS_PER_UNIT);
        plaza_go(ada, 0, 0);
        puppet_do(ada, "drop 1 coin");
    }
}

Test(reseating, a_lingering_walker_survives_any_change_of_floor)
{
    const char *const changes[][2] = {{SQUARE, "00/00"}, {SQUARE, NULL}, {NULL, SQUARE}};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        plaza_t plaza = {.floor = changes[i][0], .spawns = "{creature: wolf}"};
        g_autoptr(stage_t) stage = plaza_new(plaza);
        puppet_t *bo = puppet_create(stage, "Bo");
        puppet_do(bo, "attack wolf");
        puppet_do(bo, "walk 4 4");
        stage_advance(stage, 3 * PLAZA_TICK_MS);
        puppet_drop(bo);
        stage_settle(stage);
        puppet_do(puppet_create(stage, "Ada"), "drop key");

        plaza.floor = changes[i][1];
        puppet_t *ada = plaza_rebuild(stage, plaza);
        stage_advance(stage, 3 * PLAZA_TICK_MS);
        assert_contains(puppet_do(ada, "look"), plaza.floor != NULL
                                                    ? "Bo is here, out of touch, at 0,0"
                                                    : "Bo is here, out of touch, fighting");
        puppet_do(ada, "map");
        cr_assert_eq(ada->code == WARREN__CODE__OK, plaza.floor != NULL);
        play_refused(puppet_connect(stage, "Bo"), "stop", "You are not walking.");
    }
}
