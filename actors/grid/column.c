#include "actors/grid/column.h"

#include "actors/grid/layout.h"
#include "actors/objects/object.h"

#include <stdlib.h>

static bool is_walkable(Warren__Object__Surface surface)
{
    return surface == WARREN__OBJECT__SURFACE__WALKABLE;
}

static void add_section(column_t *column, entity_t *object, int32_t headroom)
{
    shape_t shape = object_shape(object);
    size_t kept = 0;
    bool is_covered = false;
    for (size_t i = 0; i < column->count; i++) {
        section_t old = column->sections[i];
        bool is_level = old.height == shape.top;
        /* A rug does not make a wall of its own height walkable. */
        bool prevails = is_level && is_walkable(shape.surface) && !is_walkable(old.surface);
        is_covered = is_covered || prevails;
        if (prevails || old.height > shape.top || old.height + headroom <= shape.base) {
            column->sections[kept++] = old;
        } else if (old.object != NULL && old.height > shape.base && !is_walkable(old.surface) &&
                   is_walkable(shape.surface)) {
            shape.surface = old.surface;
        }
    }
    column->count = kept;
    if (!is_covered && column->count < COLUMN_SECTIONS_MAX) {
        column->sections[column->count++] = (section_t){shape.top, shape.surface, object};
    }
}

void column_read(const room_t *room, tile_t tile, column_t *column)
{
    int32_t height = floor_height(room->ground, tile.x, tile.y);
    column->count = height != FLOOR_NO_TILE;
    column->sections[0] = (section_t){height, WARREN__OBJECT__SURFACE__WALKABLE, NULL};
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count && object_is_placed(things.entities[i]); i++) {
        int32_t headroom = floor_steps(room_rules(room)->grid->headroom);
        add_section(column, things.entities[i], MAX(headroom, 1));
    }
}

bool column_can_step(const room_t *room, int32_t height, const section_t *section)
{
    return section->surface != WARREN__OBJECT__SURFACE__BLOCKED &&
           abs(section->height - height) <= room_rules(room)->grid->step_max * FLOOR_STEPS_PER_UNIT;
}

bool column_is_open(const room_t *room, tile_t tile, int32_t height)
{
    column_t column;
    column_read(room, tile, &column);
    for (size_t i = 0; i < column.count; i++) {
        if (column_can_step(room, height, &column.sections[i])) {
            return true;
        }
    }
    return false;
}

bool column_has_standing_room(const room_t *room, tile_t tile, int32_t height)
{
    column_t column;
    column_read(room, tile, &column);
    const section_t *section = column_nearest(&column, height);
    return section != NULL && is_walkable(section->surface) &&
           column_can_step(room, height, section);
}

const section_t *column_nearest(const column_t *column, int32_t height)
{
    const section_t *nearest = NULL;
    for (size_t i = 0; i < column->count; i++) {
        const section_t *section = &column->sections[i];
        if (section->surface != WARREN__OBJECT__SURFACE__BLOCKED &&
            (nearest == NULL || abs(section->height - height) <= abs(nearest->height - height))) {
            nearest = section;
        }
    }
    return nearest;
}

summit_t column_summit(const room_t *room, tile_t tile, const entity_t *except)
{
    summit_t summit = {.height = floor_height(room->ground, tile.x, tile.y)};
    summit.supports = summit.height != FLOOR_NO_TILE;
    entity_list_t things = layout_things_at(room, tile);
    for (size_t i = 0; i < things.count && object_is_placed(things.entities[i]); i++) {
        shape_t shape = object_shape(things.entities[i]);
        if (things.entities[i] != except && shape.top >= summit.height) {
            summit = (summit_t){shape.top, shape.supports, things.entities[i]};
        }
    }
    return summit;
}
