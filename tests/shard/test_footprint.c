#include "tests/support/inspect.h"
#include "tests/support/suite.h"

#include <malloc.h>

enum {
    /* The first rooms to load also grow the buffers that all of them share. */
    UNMEASURED_ROOMS = 200,
    MEASURED_ROOMS = 1000,
    EMPTY_ROOM_BYTES_MAX = 2048,
};

TestSuite(footprint, .timeout = TEST_TIMEOUT_S);

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static size_t allocated_bytes(void)
{
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

static void load_rooms(stage_t *stage, int first, int count)
{
    for (int room = first; room < first + count; room++) {
        g_autofree char *id = g_strdup_printf("hall-%d", room);
        json_decref(inspect_room(stage, id));
    }
}

Test(footprint, an_empty_loaded_room_takes_under_2_kib)
{
    g_autoptr(GString) world = g_string_new("rooms:\n");
    for (int room = 0; room < UNMEASURED_ROOMS + MEASURED_ROOMS; room++) {
        g_string_append_printf(world, "- {id: hall-%d}\n", room);
    }
    g_autoptr(stage_t) stage = stage_new(world->str);
    load_rooms(stage, 0, UNMEASURED_ROOMS);
    size_t before = allocated_bytes();
    load_rooms(stage, UNMEASURED_ROOMS, MEASURED_ROOMS);
    size_t each = (allocated_bytes() - before) / MEASURED_ROOMS;

    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), UNMEASURED_ROOMS + MEASURED_ROOMS);
    cr_assert_gt(each, 0);
    cr_assert_lt(each, EMPTY_ROOM_BYTES_MAX, "a room takes %zu bytes", each);
}
