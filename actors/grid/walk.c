#include "actors/grid/walk.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/objects/behavior.h"
#include "actors/objects/object.h"
#include "actors/room/family.h"
#include "actors/room/story.h"

enum {
    WAITS_MAX = 3 /* Ticks for which a walker puts up with a way that is blocked. */
};

enum {
    BURIAL_DEPTH_MAX = 16 /* In tiles. What is buried deeper is within reach from anywhere. */
};

/* Whether somebody could stand on the rim of an area: on the floor, or level with a thing. */
static bool has_footing_on_rim(const room_t *room, area_t area, int32_t height)
{
    for (int32_t y = 0; y < area.depth; y++) {
        int32_t stride = y == 0 || y == area.depth - 1 ? 1 : area.width - 1;
        for (int32_t x = 0; x < area.width; x += stride) {
            tile_t tile = {area.corner.x + x, area.corner.y + y};
            if (column_has_standing_room(room, tile, floor_height(room->ground, tile.x, tile.y)) ||
                column_has_standing_room(room, tile, height)) {
                return true;
            }
        }
    }
    return false;
}

area_t walk_target_area(const room_t *room, const entity_t *thing)
{
    area_t area = object_footprint(thing);
    if (!entity_is_item(thing) || object_is_placed(thing)) {
        return area;
    }
    for (int32_t depth = 0; depth < BURIAL_DEPTH_MAX; depth++) {
        area_t wider = {{area.corner.x - 1, area.corner.y - 1}, area.width + 2, area.depth + 2};
        if (has_footing_on_rim(room, wider, entity_spot(thing)->z)) {
            return area;
        }
        area = wider;
    }
    return (area_t){{0, 0}, room->ground->width, room->ground->depth};
}

bool walk_is_within_reach(const room_t *room, const entity_t *being, const entity_t *thing,
                          reach_t reach)
{
    const entity_t *outermost = entity_outermost(thing);
    if (room->ground == NULL || entity_spot(outermost) == NULL) {
        return true;
    }
    return area_is_reached(walk_target_area(room, outermost), tile_of(entity_spot(being)), reach);
}

bool walk_is_under_way(const entity_t *being)
{
    return being->record->state->walk != NULL;
}

bool walk_fits_floor(const room_t *room, const entity_t *being)
{
    const Warren__Walk *walk = being->record->state->walk;
    if (walk == NULL || room->ground == NULL) {
        return walk == NULL;
    }
    tile_t here = tile_of(entity_spot(being));
    for (size_t i = walk->n_path; i-- > 0;) {
        tile_t next = path_tile(room, walk->path[i]);
        if (!layout_is_tile(room, next) ||
            (!walk->is_steered && !area_is_reached(area_of_tile(next), here, REACH_AROUND))) {
            return false;
        }
        here = next;
    }
    return true;
}

bool walk_is_steered(const entity_t *being)
{
    return walk_is_under_way(being) && being->record->state->walk->is_steered;
}

void walk_tell_of_place(room_t *room, const entity_t *being, const char *kind, const char *pattern,
                        step_t *step)
{
    const Warren__Spot *spot = entity_spot(being);
    story_t story = {.kind = kind,
                     .pattern = pattern,
                     .actor = being,
                     .words = arena_printf(step->scratch, "%d,%d", spot->x, spot->y)};
    story_tell(room, &story, step);
}

static void tell_of_end(room_t *room, const entity_t *being, bool has_arrived, step_t *step)
{
    static const char *const arrivals[] = {
        [WARREN__SPOT__POSTURE__STANDING] = "$A {reach|reaches} $W.",
        [WARREN__SPOT__POSTURE__SITTING] = "$A {sit|sits} down at $W.",
        [WARREN__SPOT__POSTURE__LYING] = "$A {lie|lies} down at $W.",
    };
    if (has_arrived) {
        size_t posture = MIN(entity_spot(being)->posture, WARREN__SPOT__POSTURE__LYING);
        walk_tell_of_place(room, being, "walk_end", arrivals[posture], step);
    } else {
        walk_tell_of_place(room, being, "walk_blocked",
                           "$A {stop|stops} at $W: the way is blocked.", step);
    }
}

/* Returns whether an object has heard of it. */
static bool end_walk(room_t *room, entity_t *being, bool has_arrived, step_t *step)
{
    Warren__EntityState *state = entity_edit_motion(room, being);
    entity_t *object = room_entity(room, state->walk->object);
    g_clear_pointer(&state->walk, record_free);
    bool is_heard =
        object != NULL && object_is_placed(object) && behavior_of(object)->on_walk_end != NULL;
    if (is_heard) {
        behavior_of(object)->on_walk_end(room, object, being, has_arrived, step);
    }
    return is_heard;
}

void walk_stop(room_t *room, entity_t *being, step_t *step)
{
    if (walk_is_under_way(being)) {
        end_walk(room, being, false, step);
    }
}

static void set_walk(room_t *room, entity_t *being, const GArray *path, const char *object,
                     bool is_steered)
{
    Warren__Walk walk = WARREN__WALK__INIT;
    walk.path = (uint32_t *)(void *)path->data;
    walk.n_path = path->len;
    walk.object = (char *)object;
    walk.has_is_steered = walk.is_steered = is_steered;
    Warren__Walk *copy = record_copy(&walk.base);
    Warren__EntityState *state = entity_edit_motion(room, being);
    record_free(state->walk);
    state->walk = copy;
}

const char *walk_bar(const room_t *room, const entity_t *being, step_t *step)
{
    return walk_is_steered(being) ? "You cannot turn aside just now."
                                  : families_bar_walking(room, being, step);
}

const char *walk_start(room_t *room, entity_t *being, goal_t goal, const entity_t *object,
                       step_t *step)
{
    const char *reason = walk_bar(room, being, step);
    if (reason != NULL) {
        return reason;
    }
    bool is_too_far = false;
    g_autoptr(GArray) path = path_search(room, entity_spot(being), goal, &is_too_far);
    if (path == NULL) {
        return is_too_far ? "You see no way to get there from so far. Try a tile on the way."
                          : "There is no way to get there.";
    }
    walk_stop(room, being, step);
    set_walk(room, being, path, object != NULL ? object->record->id : NULL, false);
    return NULL;
}

void walk_steer(room_t *room, entity_t *being, const tile_t *tiles, size_t count,
                const entity_t *object, step_t *step)
{
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        if (!layout_is_tile(room, tiles[i])) {
            break;
        }
        uint32_t packed = path_pack(room, tiles[i], entity_spot(being)->z);
        g_array_prepend_val(path, packed);
    }
    walk_stop(room, being, step);
    set_walk(room, being, path, object != NULL ? object->record->id : NULL, true);
}

/* A diagonal needs one of the two tiles beside it to be open still. */
static bool is_squeezed(const room_t *room, const Warren__Spot *from, tile_t to)
{
    return from->x != to.x && from->y != to.y &&
           !column_is_open(room, (tile_t){from->x, to.y}, from->z) &&
           !column_is_open(room, (tile_t){to.x, from->y}, from->z);
}

/* Where the next step leads. False if it cannot be taken as things are. */
static bool find_next_spot(const room_t *room, const entity_t *being, Warren__Spot *next)
{
    const Warren__Walk *walk = being->record->state->walk;
    const Warren__Spot *here = entity_spot(being);
    uint32_t packed = walk->path[walk->n_path - 1];
    tile_t tile = path_tile(room, packed);
    column_t column;
    column_read(room, tile, &column);
    if (column.count == 0 || !area_is_reached(area_of_tile(tile), tile_of(here), REACH_AROUND) ||
        (path_is_taken(room, tile) && !tile_equals(tile, tile_of(here)))) {
        return false;
    }
    const section_t *section = column_nearest(&column, path_height(packed));
    *next = motion_footing(room, tile, path_height(packed), tile_heading_to(tile_of(here), tile));
    return walk->is_steered ||
           (section != NULL && column_can_step(room, here->z, section) &&
            !is_squeezed(room, here, tile) &&
            (section->surface == WARREN__OBJECT__SURFACE__WALKABLE || walk->n_path == 1));
}

static bool find_detour(room_t *room, entity_t *being, Warren__Spot *next)
{
    const Warren__Walk *walk = being->record->state->walk;
    if (walk->is_steered) {
        return false;
    }
    goal_t goal = {area_of_tile(path_tile(room, walk->path[0])), REACH_ON};
    g_autoptr(GArray) path = path_find(room, entity_spot(being), goal);
    if (path == NULL || path->len == 0) {
        return false;
    }
    set_walk(room, being, path, walk->object, false);
    return find_next_spot(room, being, next);
}

static void finish(room_t *room, entity_t *being, bool has_arrived, step_t *step)
{
    bool was_steered = walk_is_steered(being);
    if (!end_walk(room, being, has_arrived, step) && !was_steered) {
        tell_of_end(room, being, has_arrived, step);
    }
}

static void advance(room_t *room, entity_t *being, step_t *step)
{
    if (!walk_is_steered(being) && families_bar_walking(room, being, step) != NULL) {
        if (!end_walk(room, being, false, step)) {
            walk_tell_of_place(room, being, "walk_stopped", "$A {stop|stops} at $W.", step);
        }
        return;
    }
    Warren__Spot next;
    if (being->record->state->walk->n_path == 0) {
        finish(room, being, true, step);
    } else if (find_next_spot(room, being, &next) || find_detour(room, being, &next)) {
        Warren__Walk *walk = entity_edit_motion(room, being)->walk;
        walk->n_path--;
        RECORD_CLEAR(walk, waits);
        motion_step(room, being, &next, WARREN__MOTION__MOVE__WAY__WALK, step);
        /* The furniture that it stepped on may have ended the walk, or begun another. */
        if (!being->is_gone && walk_is_under_way(being) &&
            being->record->state->walk->n_path == 0) {
            finish(room, being, true, step);
        }
    } else if (being->record->state->walk->waits < WAITS_MAX) {
        Warren__Walk *walk = entity_edit_motion(room, being)->walk;
        RECORD_SET(walk, waits, walk->waits + 1);
    } else {
        finish(room, being, false, step);
    }
}

static bool has_walker(const GQueue *beings)
{
    for (GList *link = beings->head; link != NULL; link = link->next) {
        if (walk_is_under_way(link->data)) {
            return true;
        }
    }
    return false;
}

bool walk_has_walkers(const room_t *room)
{
    return room->ground != NULL && (has_walker(&room->awake) || has_walker(&room->lingering) ||
                                    has_walker(&room->creatures));
}

void walk_advance_all(room_t *room, step_t *step)
{
    entity_list_t beings = entity_beings(room, step);
    for (size_t i = 0; room->ground != NULL && i < beings.count; i++) {
        if (entity_is_present(beings.entities[i]) && walk_is_under_way(beings.entities[i])) {
            advance(room, beings.entities[i], step);
        }
    }
}
