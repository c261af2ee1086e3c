#include "content/world.h"
#include "tests/content/loading.h"
#include "tests/support/suite.h"

TestSuite(rectangles, .timeout = TEST_TIMEOUT_S);

static char *world_with(const char *placement)
{
    return g_strdup_printf("objects: [{id: mat}, {id: bench, size: [2, 1]}]\n"
                           "rooms: [{id: hall, floor: \"0000\\n0x00\\n0000\", objects: [%s]}]",
                           placement);
}

Test(rectangles, give_each_tile_a_placement_named_for_it)
{
    g_autofree char *text = world_with("{template: mat, at: [1, 0], to: [3, 1]}");
    g_autoptr(world_t) world = loading_accept(text);
    cr_assert_eq(world_room(world, "hall")->n_objects, 5);
    cr_assert_null(world_placement(world, "hall.mat.1.1"));
    const Warren__PlacementDef *last = world_placement(world, "hall.mat.3.1")->def;
    cr_assert(last->at[0] == 3 && last->at[1] == 1 && last->n_to == 0);
}

Test(rectangles, step_by_the_size_of_the_object_as_it_is_turned)
{
    g_autofree char *text = world_with("{template: bench, at: [2, 0], to: [3, 2], facing: east}");
    g_autoptr(world_t) world = loading_accept(text);
    cr_assert_eq(world_room(world, "hall")->n_objects, 2);
    cr_assert_not_null(world_placement(world, "hall.bench.3.0"));
}

Test(rectangles, that_make_no_sense_are_refused)
{
    static const char *const cases[][2] = {
        {"{template: mat, at: [0, 0], to: [4, 0]}", "to: is off the floor"},
        {"{template: mat, at: [2, 0], to: [1, 0]}", "to: must be the bottom right corner"},
        {"{template: mat, at: [0, 0], to: [1]}", "to: must be [x, y]"},
        {"{template: mat, id: m, at: [0, 0], to: [1, 0]}", "no 'id' and no 'pair'"},
        {"{template: bench, at: [0, 0], to: [0, 2]}", "too little room for one object"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = world_with(cases[i][0]);
        loading_refuse(text, cases[i][1]);
    }
}
