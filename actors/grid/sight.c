#include "actors/grid/sight.h"

#include "actors/grid/layout.h"
#include "actors/objects/object.h"

#include <stdlib.h>

enum {
    OPAQUE = INT32_MAX
};

typedef struct {
    const room_t *room;
    const int32_t *screens; /* By tile, if they have been worked out beforehand; or NULL. */
    int32_t eye_height;
} gaze_t;

/* The height up to which a tile stops a gaze. */
static int32_t screen_at(const room_t *room, tile_t tile)
{
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count && object_is_placed(things.entities[i]); i++) {
        if (object_shape(things.entities[i]).blocks_sight) {
            return OPAQUE;
        }
    }
    return floor_height(room->ground, tile.x, tile.y);
}

static int32_t eye_height_at(const room_t *room, tile_t tile)
{
    int32_t headroom = MAX(floor_steps(room_rules(room)->grid->headroom), 1);
    return MAX(floor_height(room->ground, tile.x, tile.y), 0) + headroom;
}

static bool stops(const gaze_t *gaze, tile_t tile)
{
    int32_t screen = gaze->screens != NULL ? gaze->screens[layout_index(gaze->room, tile)]
                                           : screen_at(gaze->room, tile);
    return screen >= gaze->eye_height;
}

/* Bresenham's line. Like a walker, it does not slip between two screens that meet at a corner. */
static bool trace(const gaze_t *gaze, tile_t from, tile_t to)
{
    tile_t span = {abs(to.x - from.x), abs(to.y - from.y)};
    tile_t stride = {to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    int32_t error = span.x - span.y;
    for (tile_t here = from; !tile_equals(here, to);) {
        bool goes_across = 2 * error > -span.y;
        bool goes_down = 2 * error < span.x;
        error += (goes_down ? span.x : 0) - (goes_across ? span.y : 0);
        tile_t next = {here.x + (goes_across ? stride.x : 0), here.y + (goes_down ? stride.y : 0)};
        if (!tile_equals(next, to) && stops(gaze, next)) {
            return false;
        }
        if (goes_across && goes_down && stops(gaze, (tile_t){next.x, here.y}) &&
            stops(gaze, (tile_t){here.x, next.y})) {
            return false;
        }
        here = next;
    }
    return true;
}

/* A line is not the same drawn from each end, so either will do. Neighbours are always seen. */
static bool is_clear(const room_t *room, const int32_t *screens, tile_t one, tile_t other)
{
    int32_t eye_height = eye_height_at(room, one);
    int32_t other_eye_height = eye_height_at(room, other);
    gaze_t gaze = {room, screens, MAX(eye_height, other_eye_height)};
    return area_is_reached(area_of_tile(one), other, REACH_AROUND) || trace(&gaze, one, other) ||
           trace(&gaze, other, one);
}

bool sight_reaches(const room_t *room, const entity_t *being, const entity_t *thing)
{
    const entity_t *outermost = entity_outermost(thing);
    if (room->ground == NULL || entity_spot(outermost) == NULL || entity_spot(being) == NULL) {
        return true;
    }
    area_t footprint = object_footprint(outermost);
    for (int32_t i = 0; i < area_size(footprint); i++) {
        if (is_clear(room, NULL, tile_of(entity_spot(being)), area_tile(footprint, i))) {
            return true;
        }
    }
    return false;
}

bool *sight_survey(const room_t *room, tile_t from, step_t *step)
{
    size_t count = layout_size(room);
    g_autofree int32_t *screens = g_new(int32_t, count);
    int32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        screens[i] = screen_at(room, layout_tile(room, i));
        highest = MAX(highest, screens[i]);
    }
    bool is_all_open = highest < eye_height_at(room, from);
    bool *is_seen = arena_alloc(step->scratch, count * sizeof(bool));
    for (size_t i = 0; i < count; i++) {
        is_seen[i] = is_all_open || is_clear(room, screens, from, layout_tile(room, i));
    }
    return is_seen;
}
