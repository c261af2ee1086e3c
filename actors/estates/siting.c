#include "actors/estates/siting.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/room/direction.h"

#include <stdlib.h>

static size_t count_pieces(entity_list_t things, const entity_t *except)
{
    size_t count = 0;
    for (size_t i = 0; i < things.count; i++) {
        count += things.entities[i] != except && object_is_placed(things.entities[i]);
    }
    return count;
}

static const char *room_fault(const room_t *room, const entity_t *object, step_t *step)
{
    if (object_is_placed(object)) {
        return NULL;
    }
    if (count_pieces(entity_list(&room->floor, step), NULL) >= SITING_ROOM_PIECES_MAX) {
        return arena_printf(step->scratch, "A room holds at most %d pieces of furniture.",
                            SITING_ROOM_PIECES_MAX);
    }
    bool is_full = room->floor_items + object->nested + 1 > ROOM_ITEMS_MAX;
    return is_full ? "There is no room here for more things." : NULL;
}

static bool stands_on(const entity_t *upper, const entity_t *object, tile_t tile)
{
    return upper != NULL && object_is_placed(object) && entity_spot(object) != NULL &&
           area_is_reached(object_footprint(object), tile, REACH_ON) &&
           entity_spot(upper)->z > entity_spot(object)->z;
}

static const char *tile_fault(const room_t *room, const entity_t *object, tile_t tile, step_t *step)
{
    Warren__Spot entry = room_entry(room);
    if (tile_equals(tile, tile_of(&entry))) {
        return "The entry must stay clear.";
    }
    summit_t summit = column_summit(room, tile, object);
    if (stands_on(summit.object, object, tile)) {
        return arena_printf(step->scratch, "Take %s off it first.", entity_name(summit.object));
    }
    if (!summit.supports) {
        return arena_printf(step->scratch, "Nothing can stand on %s.", entity_name(summit.object));
    }
    shape_t shape = object_shape(object);
    if (shape.surface == WARREN__OBJECT__SURFACE__BLOCKED && layout_crowd_at(room, tile) > 0) {
        return "Somebody is in the way.";
    }
    if (count_pieces(layout_things_at(room, tile), object) >= SITING_TILE_PIECES_MAX) {
        return arena_printf(step->scratch, "A tile holds at most %d pieces.",
                            SITING_TILE_PIECES_MAX);
    }
    int32_t below = summit.height - floor_height(room->ground, tile.x, tile.y);
    if (below > 0 &&
        below + shape.top - shape.base > SITING_STACK_UNITS_MAX * FLOOR_STEPS_PER_UNIT) {
        return arena_printf(step->scratch, "A stack is at most %d high.", SITING_STACK_UNITS_MAX);
    }
    return NULL;
}

static const char *ground_fault(const room_t *room, area_t footprint)
{
    int32_t level = floor_height(room->ground, footprint.corner.x, footprint.corner.y);
    if (level == FLOOR_NO_TILE) {
        return "There is no floor there.";
    }
    for (int32_t i = 1; i < area_size(footprint); i++) {
        tile_t tile = area_tile(footprint, i);
        int32_t height = floor_height(room->ground, tile.x, tile.y);
        if (height != level) {
            return height == FLOOR_NO_TILE ? "Part of it would be off the floor."
                                           : "The floor is not level there.";
        }
    }
    return NULL;
}

const char *siting_fault(const room_t *room, const entity_t *object, const Warren__Spot *spot,
                         step_t *step)
{
    const char *fault = room_fault(room, object, step);
    if (fault != NULL || spot == NULL) {
        return fault;
    }
    area_t footprint = object_footprint_at(object->def, spot);
    fault = ground_fault(room, footprint);
    for (int32_t i = 0; fault == NULL && i < area_size(footprint); i++) {
        fault = tile_fault(room, object, area_tile(footprint, i), step);
    }
    return fault;
}

const char *siting_face(const entity_t *object, const char *facing, Warren__Spot *spot)
{
    Warren__Direction direction;
    spot->has_heading =
        direction_parse(facing, &direction) && heading_of_direction(direction, &spot->heading);
    bool is_askew =
        spot->heading % QUARTER_TURN != 0 && area_size(object_footprint_at(object->def, spot)) > 1;
    return spot->has_heading && !is_askew ? NULL : "It can face north, east, south or west.";
}

/* --- Settling. One pass over the room's things, from the bottom up. --- */

typedef struct {
    int32_t top;       /* Of the pieces that the pass has seen here. */
    bool is_disturbed; /* Something here has gone or sunk. */
} ledge_t;

/* Of two things at one height, the flatter is beneath. */
static int compare_bottom_up(const void *left, const void *right)
{
    const entity_t *first = *(entity_t *const *)left;
    const entity_t *second = *(entity_t *const *)right;
    if (entity_spot(first)->z != entity_spot(second)->z) {
        return entity_spot(first)->z - entity_spot(second)->z;
    }
    if (object_is_placed(first) != object_is_placed(second)) {
        return object_is_placed(first) ? -1 : 1;
    }
    int32_t taller_by = object_shape(first).top - object_shape(second).top;
    if (taller_by != 0) {
        return taller_by;
    }
    return first->record->state->placed < second->record->state->placed ? -1 : 1;
}

static bool has_spot(const entity_t *thing)
{
    return entity_spot(thing) != NULL;
}

static entity_list_t things_bottom_up(const room_t *room, step_t *step)
{
    entity_list_t things = entity_list_filter(entity_list(&room->floor, step), has_spot);
    qsort(things.entities, things.count, sizeof(entity_t *), compare_bottom_up);
    return things;
}

/* The highest top in an area, and whether any of it is disturbed. */
static ledge_t survey(const room_t *room, const ledge_t *ledges, area_t area)
{
    ledge_t whole = {0};
    for (int32_t i = 0; i < area_size(area); i++) {
        tile_t tile = area_tile(area, i);
        int32_t ground = floor_height(room->ground, tile.x, tile.y);
        if (ground != FLOOR_NO_TILE) {
            const ledge_t *ledge = &ledges[layout_index(room, tile)];
            whole.top = MAX(whole.top, MAX(ground, ledge->top));
            whole.is_disturbed = whole.is_disturbed || ledge->is_disturbed;
        }
    }
    return whole;
}

static void mark(const room_t *room, ledge_t *ledges, area_t area, ledge_t news)
{
    for (int32_t i = 0; i < area_size(area); i++) {
        tile_t tile = area_tile(area, i);
        if (layout_is_tile(room, tile)) {
            ledge_t *ledge = &ledges[layout_index(room, tile)];
            ledge->top = MAX(ledge->top, news.top);
            ledge->is_disturbed = ledge->is_disturbed || news.is_disturbed;
        }
    }
}

void siting_settle(room_t *room, area_t vacated, int32_t height, step_t *step)
{
    g_autofree ledge_t *ledges = g_new0(ledge_t, layout_size(room));
    mark(room, ledges, vacated, (ledge_t){.is_disturbed = true});
    entity_list_t things = things_bottom_up(room, step);
    entity_list_t sunk = {.entities = step_list(step, things.count)};
    for (size_t i = 0; i < things.count; i++) {
        entity_t *thing = things.entities[i];
        Warren__Spot spot = *entity_spot(thing);
        ledge_t beneath = survey(room, ledges, object_footprint(thing));
        bool sinks = beneath.is_disturbed && spot.z >= height && beneath.top < spot.z;
        if (sinks) {
            RECORD_SET(&spot, z, beneath.top);
            motion_put(room, thing, &spot, WARREN__MOTION__MOVE__WAY__JUMP, step);
            sunk.entities[sunk.count++] = thing;
        }
        if (object_is_placed(thing)) {
            mark(room, ledges, object_footprint(thing), (ledge_t){object_shape(thing).top, sinks});
        }
    }
    for (size_t i = 0; i < sunk.count; i++) {
        if (object_is_placed(sunk.entities[i])) {
            motion_reseat(room, object_footprint(sunk.entities[i]), step);
        }
    }
}
