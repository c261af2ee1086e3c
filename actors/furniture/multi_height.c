/* Furniture that each use takes to the next of its `heights`, with all that is on it. */
#include "actors/furniture/basics.h"
#include "actors/furniture/modes.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"

static int32_t height_in(const entity_t *object, int32_t mode)
{
    const Warren__ItemDef *def = object->def;
    return floor_steps((size_t)mode < def->n_heights ? def->heights[mode] : def->height);
}

static bool is_inside(area_t outer, area_t inner)
{
    return area_is_reached(outer, inner.corner, REACH_ON) &&
           area_is_reached(outer, area_tile(inner, area_size(inner) - 1), REACH_ON);
}

/* Adds the things that rest on the object. False if one of them reaches past its edge. */
static bool find_things_on(const room_t *room, const entity_t *object, GPtrArray *found)
{
    area_t footprint = object_footprint(object);
    int32_t top = object_shape(object).top;
    for (int32_t i = 0; i < area_size(footprint); i++) {
        tile_t tile = area_tile(footprint, i);
        entity_list_t things = layout_things_at(room, tile);
        for (size_t level = things.count; level > 0 && things.entities[level - 1] != object;
             level--) {
            entity_t *thing = things.entities[level - 1];
            if (entity_spot(thing)->z < top) {
                continue;
            }
            if (!is_inside(footprint, object_footprint(thing))) {
                return false;
            }
            if (tile_equals(tile, tile_of(entity_spot(thing)))) {
                g_ptr_array_add(found, thing);
            }
        }
    }
    return true;
}

static void add_beings_on(const deed_t *deed, const entity_t *object, GPtrArray *found)
{
    entity_list_t beings = layout_beings_in(deed->room, object_footprint(object), deed->step);
    for (size_t i = 0; i < beings.count; i++) {
        if (entity_spot(beings.entities[i])->z >= object_shape(object).top) {
            g_ptr_array_add(found, beings.entities[i]);
        }
    }
}

static bool lift_burden(const deed_t *deed, const entity_t *object, int32_t rise)
{
    g_autoptr(GPtrArray) burden = g_ptr_array_new();
    if (!find_things_on(deed->room, object, burden)) {
        return false;
    }
    add_beings_on(deed, object, burden);
    motion_gather(deed->room);
    for (guint i = 0; i < burden->len; i++) {
        Warren__Spot spot = *entity_spot(burden->pdata[i]);
        RECORD_SET(&spot, z, spot.z + rise);
        motion_put(deed->room, burden->pdata[i], &spot, WARREN__MOTION__MOVE__WAY__JUMP,
                   deed->step);
    }
    motion_publish(deed->room, deed->step);
    return true;
}

static void use(deed_t *deed, entity_t *object)
{
    int32_t mode = modes_next(object);
    int32_t rise = height_in(object, mode) - height_in(object, modes_current(object));
    if (entity_spot(object) != NULL && !lift_burden(deed, object, rise)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "Something that rests on it reaches past its edge. Move that first.");
        return;
    }
    story_t story = {.kind = "height_changed",
                     .pattern = rise < 0 ? "$A {lower|lowers} $I to height $W."
                                         : "$A {raise|raises} $I to height $W.",
                     .actor = deed->player,
                     .words = modes_height_words(height_in(object, mode), deed->step)};
    modes_change(deed->room, object, mode, story, deed->step);
}

static void shape(const entity_t *object, shape_t *shape)
{
    shape->top = shape->base + height_in(object, modes_current(object));
}

static void describe(const entity_t *object, Warren__Object *view, step_t *step)
{
    RECORD_SET(view, mode, modes_current(object));
    view->state = arena_printf(step->scratch, "at height %s",
                               modes_height_words(height_in(object, view->mode), step));
}

const behavior_t multi_height_behavior = {.use = use, .shape = shape, .describe = describe};
