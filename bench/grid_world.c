#include "bench/grid_world.h"

static void append_floor(GString *fields, uint32_t width, uint32_t depth)
{
    g_autofree char *row = g_strnfill(width, '0');
    g_string_append(fields, ", floor: \"");
    for (uint32_t y = 0; y < depth; y++) {
        g_string_append_printf(fields, "%s\\n", row);
    }
    g_string_append_printf(fields, "\", entry: [0, %d]", GRID_FIRST_LANE - 1);
}

static void append_loaded_roller(GString *fields, uint32_t x, uint32_t y, const char *facing)
{
    g_string_append_printf(fields, "{template: roller, at: [%u, %u], facing: %s}, ", x, y, facing);
    g_string_append_printf(fields, "{template: box, at: [%u, %u]}, ", x, y);
}

void grid_world_furnish(venue_t *venue, const grid_plan_t *plan)
{
    uint32_t length = plan->rollers / 2;
    g_autoptr(GString) fields = g_string_new(NULL);
    append_floor(fields, MAX(length, GRID_LANE_TILES), GRID_FIRST_LANE + venue->per_room);
    g_string_append_printf(fields, ", roller_speed: %d, objects: [", plan->roller_speed);
    for (uint32_t x = 0; x < length; x++) {
        append_loaded_roller(fields, x, 0, x + 1 < length ? "east" : "south");
        append_loaded_roller(fields, x, 1, x > 0 ? "west" : "north");
    }
    g_string_append_c(fields, ']');
    venue->room_fields = arena_strdup(venue->arena, fields->str);
    venue->templates =
        "objects: [{id: roller, behavior: roller}, {id: box, blocks_movement: true}]";
}
