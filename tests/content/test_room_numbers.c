#include "content/room_numbers.h"
#include "tests/content/loading.h"
#include "tests/support/suite.h"

/* Ids that hash alike, and their number. */
#define EARLIER "r3936"
#define LATER "r49702"
enum {
    SHARED = 1790236579
};

TestSuite(room_numbers, .timeout = TEST_TIMEOUT_S);

Test(room_numbers, an_id_that_is_a_number_keeps_it)
{
    g_autoptr(world_t) world =
        loading_accept("rooms: [{id: 3001}, {id: '03001'}, {id: 99999999999}]");
    cr_assert_eq(world_room_number(world, "3001"), 3001);
    cr_assert_geq(world_room_number(world, "03001"), ROOM_NUMBERS_HASHED_FROM);
    cr_assert_geq(world_room_number(world, "99999999999"), ROOM_NUMBERS_HASHED_FROM);
    cr_assert_lt(world_room_number(world, "99999999999"), ROOM_NUMBERS_BUILT_FROM);
}

Test(room_numbers, ids_that_hash_alike_are_parted_whatever_their_order_in_the_files)
{
    const char *const texts[] = {"rooms: [{id: " EARLIER "}, {id: " LATER "}]",
                                 "rooms: [{id: " LATER "}, {id: hall}, {id: " EARLIER "}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(world_t) world = loading_accept(texts[i]);
        cr_assert_eq(world_room_number(world, EARLIER), SHARED);
        cr_assert_eq(world_room_number(world, LATER), SHARED + 1);
    }
}
