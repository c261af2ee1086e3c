#include "content/rectangles.h"

#include "content/world.h"

#include <string.h>

/* The tiles that one object takes up along an axis. */
static uint32_t stride(const filler_t *filler, const Warren__PlacementDef *placement, int axis)
{
    const Warren__ItemDef *def = catalog_find(filler->catalogs->items, placement->template_);
    bool is_sideways = placement->facing == WARREN__DIRECTION__EAST ||
                       placement->facing == WARREN__DIRECTION__WEST;
    return def != NULL && def->n_size == AXIS_COUNT ? MAX(def->size[axis ^ is_sideways], 1) : 1;
}

static uint32_t count_along(const filler_t *filler, const Warren__PlacementDef *placement, int axis)
{
    return (placement->to[axis] - placement->at[axis] + 1) / stride(filler, placement, axis);
}

static const char *find_fault(const filler_t *filler, const Warren__PlacementDef *placement,
                              const floor_t *floor)
{
    if (floor == NULL) {
        return "needs a room with a floor";
    }
    if (placement->n_to != AXIS_COUNT || placement->n_at != AXIS_COUNT) {
        return "must be [x, y], and so must 'at'";
    }
    if (placement->id != NULL || placement->pair != NULL) {
        return "makes many objects, so they can have no 'id' and no 'pair'";
    }
    if (placement->to[AXIS_X] < placement->at[AXIS_X] ||
        placement->to[AXIS_Y] < placement->at[AXIS_Y]) {
        return "must be the bottom right corner, and 'at' the top left";
    }
    if (placement->to[AXIS_X] >= (uint32_t)floor->width ||
        placement->to[AXIS_Y] >= (uint32_t)floor->depth) {
        return "is off the floor";
    }
    if (count_along(filler, placement, AXIS_X) == 0 ||
        count_along(filler, placement, AXIS_Y) == 0) {
        return "leaves too little room for one object";
    }
    return NULL;
}

bool rectangles_check(const filler_t *filler, const Warren__RoomDef *room, const floor_t *floor)
{
    bool are_sound = true;
    size_t total = room->n_objects;
    for (size_t i = 0; i < room->n_objects; i++) {
        const Warren__PlacementDef *placement = room->objects[i];
        if (placement->n_to == 0) {
            continue;
        }
        const char *fault = find_fault(filler, placement, floor);
        if (fault != NULL) {
            problems_add_at(filler->problems, &placement->to, "to: %s", fault);
            are_sound = false;
            continue;
        }
        total +=
            count_along(filler, placement, AXIS_X) * count_along(filler, placement, AXIS_Y) - 1;
        if (total > ROOM_ITEMS_MAX) {
            problems_add_at(filler->problems, &placement->to,
                            "to: gives the room more than %d objects", ROOM_ITEMS_MAX);
            return false;
        }
    }
    return are_sound;
}

static bool fits(const floor_t *floor, const uint32_t *at, uint32_t width, uint32_t depth)
{
    for (uint32_t i = 0; i < width * depth; i++) {
        int32_t x = (int32_t)(at[AXIS_X] + i % width);
        int32_t y = (int32_t)(at[AXIS_Y] + i / width);
        if (floor_height(floor, x, y) == FLOOR_NO_TILE) {
            return false;
        }
    }
    return true;
}

static void fill(const filler_t *filler, const Warren__PlacementDef *rectangle,
                 const floor_t *floor, GPtrArray *placements)
{
    uint32_t width = stride(filler, rectangle, AXIS_X);
    uint32_t depth = stride(filler, rectangle, AXIS_Y);
    uint32_t across = count_along(filler, rectangle, AXIS_X);
    uint32_t count = across * count_along(filler, rectangle, AXIS_Y);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *at = arena_alloc(filler->arena, AXIS_COUNT * sizeof(*at));
        at[AXIS_X] = rectangle->at[AXIS_X] + i % across * width;
        at[AXIS_Y] = rectangle->at[AXIS_Y] + i / across * depth;
        if (fits(floor, at, width, depth)) {
            Warren__PlacementDef *placement = arena_alloc(filler->arena, sizeof(*placement));
            *placement = *rectangle;
            placement->at = at;
            g_ptr_array_add(placements, placement);
        }
    }
}

void rectangles_expand(const filler_t *filler, Warren__RoomDef *room, const floor_t *floor)
{
    if (floor == NULL) {
        return;
    }
    g_autoptr(GPtrArray) placements = g_ptr_array_new();
    for (size_t i = 0; i < room->n_objects; i++) {
        if (room->objects[i]->n_to > 0) {
            fill(filler, room->objects[i], floor, placements);
        } else {
            g_ptr_array_add(placements, room->objects[i]);
        }
    }
    room->n_objects = placements->len;
    if (placements->len > 0) {
        size_t bytes = placements->len * sizeof(*room->objects);
        room->objects = memcpy(arena_alloc(filler->arena, bytes), placements->pdata, bytes);
    }
}
