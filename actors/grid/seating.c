#include "actors/grid/seating.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/objects/object.h"

#include <stdlib.h>

/* One tile, as the furniture that has been dealt with leaves it. */
typedef struct {
    int32_t top;
    bool is_furnished;
    bool is_disturbed; /* What is higher up on it has to settle. */
} plot_t;

typedef struct {
    room_t *room;
    step_t *step;
    plot_t *plots;
} survey_t;

static int32_t ground_at(const room_t *room, tile_t tile)
{
    return floor_height(room->ground, tile.x, tile.y);
}

/* NULL where there is no tile. */
static plot_t *plot_at(const survey_t *survey, tile_t tile)
{
    bool is_tile = layout_is_tile(survey->room, tile);
    return is_tile ? &survey->plots[layout_index(survey->room, tile)] : NULL;
}

static bool is_on_a_tile(const room_t *room, const entity_t *entity)
{
    const Warren__Spot *spot = entity_spot(entity);
    return spot != NULL && layout_is_tile(room, tile_of(spot));
}

static bool has_ground_shifted(const room_t *room, const entity_t *entity)
{
    return entity->record->state->ground_height != ground_at(room, tile_of(entity_spot(entity)));
}

static void set_spot(room_t *room, entity_t *entity, const Warren__Spot *spot)
{
    room_set_spot(room, entity, spot);
    if (entity_is_item(entity)) {
        room->things_version++;
    } else {
        room->beings_version++;
    }
}

static bool covers_entry(const room_t *room, area_t area)
{
    Warren__Spot entry = room_entry(room);
    return area_is_reached(area, tile_of(&entry), REACH_ON);
}

static bool can_stay(const survey_t *survey, const entity_t *object)
{
    if (entity_spot(object) == NULL) {
        return false;
    }
    area_t footprint = object_footprint(object);
    for (int32_t i = 0; i < area_size(footprint); i++) {
        if (plot_at(survey, area_tile(footprint, i)) == NULL) {
            return false;
        }
    }
    return !covers_entry(survey->room, footprint) ||
           object_shape(object).surface == WARREN__OBJECT__SURFACE__WALKABLE;
}

static void disturb(const survey_t *survey, area_t area)
{
    for (int32_t i = 0; i < area_size(area); i++) {
        plot_t *plot = plot_at(survey, area_tile(area, i));
        if (plot != NULL) {
            plot->is_disturbed = true;
        }
    }
}

/* Lets furniture down, or up, to what is under it, if that has changed. Otherwise it keeps its
 * height, so that a bridge stays a bridge. */
static void settle(const survey_t *survey, entity_t *object, bool is_disturbed)
{
    area_t footprint = object_footprint(object);
    Warren__Spot spot = *entity_spot(object);
    int32_t rest = 0;
    for (int32_t i = 0; i < area_size(footprint); i++) {
        tile_t tile = area_tile(footprint, i);
        is_disturbed = is_disturbed || plot_at(survey, tile)->is_disturbed ||
                       spot.z < ground_at(survey->room, tile);
        rest = MAX(rest, plot_at(survey, tile)->top);
    }
    if (is_disturbed) {
        RECORD_SET(&spot, z, rest);
        set_spot(survey->room, object, &spot);
        disturb(survey, footprint);
    }
    int32_t top = object_shape(object).top;
    for (int32_t i = 0; i < area_size(footprint); i++) {
        plot_t *plot = plot_at(survey, area_tile(footprint, i));
        plot->top = MAX(plot->top, top);
        plot->is_furnished = true;
    }
}

static bool is_vacant(const survey_t *survey, area_t area)
{
    for (int32_t i = 0; i < area_size(area); i++) {
        const plot_t *plot = plot_at(survey, area_tile(area, i));
        if (plot == NULL || plot->is_furnished ||
            plot->top != ground_at(survey->room, area.corner)) {
            return false;
        }
    }
    return !covers_entry(survey->room, area);
}

/* Where the world's files put it, or else where it was, or else the entry. */
static Warren__Spot wished_spot(const room_t *room, const entity_t *object)
{
    Warren__Spot spot = entity_spot(object) != NULL ? *entity_spot(object) : room_entry(room);
    for (size_t i = 0; i < room->def->n_objects; i++) {
        const Warren__PlacementDef *placement = room->def->objects[i];
        if (placement->n_at == 2 && g_strcmp0(placement->id, object_state(object)->tag) == 0) {
            spot.x = (int32_t)placement->at[0];
            spot.y = (int32_t)placement->at[1];
            spot.has_heading = heading_of_direction(placement->facing, &spot.heading);
        }
    }
    return spot;
}

/* Moves the spot to the nearest at which the furniture has bare, level floor. False if none has. */
static bool find_vacancy(const survey_t *survey, const entity_t *object, Warren__Spot *spot)
{
    const floor_t *ground = survey->room->ground;
    tile_t wished = tile_of(spot);
    area_t area = object_footprint_at(object->def, spot);
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < ground->width * ground->depth; i++) {
        area.corner = layout_tile(survey->room, (size_t)i);
        int64_t distance =
            llabs((int64_t)area.corner.x - wished.x) + llabs((int64_t)area.corner.y - wished.y);
        if (distance < least && is_vacant(survey, area)) {
            least = distance;
            spot->x = area.corner.x;
            spot->y = area.corner.y;
        }
    }
    return least != INT64_MAX;
}

/* Being displaced does not count as having been moved, so the world's files still decide where it
 * belongs. */
static void keep_as_laid(room_t *room, entity_t *object, const Warren__Spot *to)
{
    const Warren__Spot *laid_at = object_state(object)->laid_at;
    const Warren__Spot *from = entity_spot(object);
    if (laid_at != NULL && from != NULL && tile_equals(tile_of(laid_at), tile_of(from))) {
        Warren__Spot *kept = object_edit(room, object)->laid_at;
        kept->x = to->x;
        kept->y = to->y;
        RECORD_SET(kept, heading, to->heading);
    }
}

/* Returns whether it has found a place. If not, it waits on the entry to be taken down. */
static bool relocate(const survey_t *survey, entity_t *object)
{
    Warren__Spot spot = wished_spot(survey->room, object);
    bool has_place = find_vacancy(survey, object, &spot);
    if (!has_place) {
        spot = room_entry(survey->room);
    }
    keep_as_laid(survey->room, object, &spot);
    set_spot(survey->room, object, &spot);
    if (has_place) {
        settle(survey, object, true);
    }
    return has_place;
}

static int compare_levels(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const Warren__Spot *first = entity_spot(*(entity_t *const *)left);
    const Warren__Spot *second = entity_spot(*(entity_t *const *)right);
    return (first != NULL ? first->z : 0) - (second != NULL ? second->z : 0);
}

static bool is_hung(const entity_t *thing)
{
    return object_is_placed(thing) && thing->def != NULL && thing->def->on_wall;
}

/* From the bottom up. Returns the furniture for which the floor has no place. */
static entity_list_t seat_furniture(const survey_t *survey)
{
    entity_list_t things = entity_list(&survey->room->floor, survey->step);
    g_qsort_with_data(things.entities, (int)things.count, sizeof(entity_t *), compare_levels, NULL);
    entity_list_t displaced = {.entities = things.entities};
    for (size_t i = 0; i < things.count; i++) {
        entity_t *object = things.entities[i];
        if (!object_is_placed(object) || is_hung(object)) {
            continue;
        }
        if (can_stay(survey, object)) {
            settle(survey, object, has_ground_shifted(survey->room, object));
            continue;
        }
        if (entity_spot(object) != NULL) {
            disturb(survey, object_footprint(object));
        }
        displaced.entities[displaced.count++] = object;
    }
    entity_list_t homeless = {.entities = displaced.entities};
    for (size_t i = 0; i < displaced.count; i++) {
        if (!relocate(survey, displaced.entities[i])) {
            homeless.entities[homeless.count++] = displaced.entities[i];
        }
    }
    return homeless;
}

static void seat_loose_item(const survey_t *survey, entity_t *item)
{
    room_t *room = survey->room;
    bool has_tile = is_on_a_tile(room, item);
    Warren__Spot spot = has_tile ? *entity_spot(item) : room_entry(room);
    const plot_t *plot = plot_at(survey, tile_of(&spot));
    if (!has_tile || has_ground_shifted(room, item) || plot->is_disturbed) {
        RECORD_SET(&spot, z, plot->top);
        set_spot(room, item, &spot);
    }
}

/* One who is inside a booth or a gate was led there, and can walk out. `section` is the surface
 * nearest to the being, or NULL. */
static bool stands_soundly(const survey_t *survey, const entity_t *being, const section_t *section)
{
    const room_t *room = survey->room;
    if (!is_on_a_tile(room, being) || has_ground_shifted(room, being)) {
        return false;
    }
    const Warren__Spot *spot = entity_spot(being);
    if (plot_at(survey, tile_of(spot))->is_disturbed) {
        return false;
    }
    if (section != NULL) {
        return section->height == spot->z;
    }
    const entity_t *cover = column_summit(room, tile_of(spot), NULL).object;
    return cover != NULL && cover->def != NULL && cover->def->has_behavior;
}

static void seat_being(const survey_t *survey, entity_t *being)
{
    room_t *room = survey->room;
    Warren__Spot spot = is_on_a_tile(room, being) ? *entity_spot(being) : room_entry(room);
    tile_t tile = tile_of(&spot);
    column_t column;
    column_read(room, tile, &column);
    const section_t *section = column_nearest(&column, spot.z);
    if (stands_soundly(survey, being, section)) {
        return;
    }
    bool keeps_tile = section != NULL && (is_on_a_tile(room, being) || entity_is_player(being));
    set_spot(room, being, &spot); /* So that the search finds this tile taken. */
    spot = keeps_tile ? motion_footing(room, tile, spot.z, spot.heading)
                      : motion_free_spot_near(room, tile);
    set_spot(room, being, &spot);
}

static void seat_all(room_t *room, entity_list_t beings, step_t *step)
{
    size_t count = layout_size(room);
    g_autofree plot_t *plots = g_new0(plot_t, count);
    for (size_t i = 0; i < count; i++) {
        plots[i].top = room->ground->heights[i];
    }
    survey_t survey = {room, step, plots};
    entity_list_t homeless = seat_furniture(&survey);
    for (size_t i = 0; i < beings.count; i++) {
        seat_being(&survey, beings.entities[i]);
    }
    for (GList *link = room->floor.head; link != NULL; link = link->next) {
        if (!object_is_placed(link->data)) {
            seat_loose_item(&survey, link->data);
        }
    }
    for (size_t i = 0; i < homeless.count; i++) {
        object_take_down(room, homeless.entities[i], step);
    }
}

static void unseat(room_t *room, entity_t *entity)
{
    if (entity_spot(entity) != NULL) {
        set_spot(room, entity, NULL);
    }
}

/* Sleepers are left as they are: each gets a spot on waking. */
void seating_repair(room_t *room, step_t *step)
{
    g_clear_pointer(&room->layout, layout_free);
    if (room->def == NULL) {
        return;
    }
    for (GList *link = room->floor.head; link != NULL; link = link->next) {
        if (room->ground == NULL || is_hung(link->data)) {
            unseat(room, link->data);
        }
    }
    entity_list_t beings = entity_beings(room, step);
    for (size_t i = 0; room->ground == NULL && i < beings.count; i++) {
        unseat(room, beings.entities[i]);
    }
    if (room->ground != NULL) {
        seat_all(room, beings, step);
    }
    for (size_t i = 0; i < beings.count; i++) {
        if (!walk_fits_floor(room, beings.entities[i])) {
            walk_stop(room, beings.entities[i], step);
        }
    }
}
