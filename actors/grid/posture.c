/* The verbs that change how a player stands: sit, lie, stand and turn. */
#include "actors/grid/column.h"
#include "actors/grid/grid_verbs.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/objects/object.h"
#include "actors/room/direction.h"

enum {
    SEATS_TRIED_MAX = 8 /* Each costs a search. */
};

typedef struct {
    Warren__Spot__Posture posture;
    Warren__Object__Surface surface;
    const char *verb;
    const char *state;
    const char *pattern;
} pose_t;

static const pose_t STANDING = {WARREN__SPOT__POSTURE__STANDING, WARREN__OBJECT__SURFACE__WALKABLE,
                                "stand", "standing", "$A {stand|stands} up at $W."};
static const pose_t SITTING = {WARREN__SPOT__POSTURE__SITTING, WARREN__OBJECT__SURFACE__SIT, "sit",
                               "sitting", "$A {sit|sits} down at $W."};
static const pose_t LYING = {WARREN__SPOT__POSTURE__LYING, WARREN__OBJECT__SURFACE__LAY, "lie",
                             "lying down", "$A {lie|lies} down at $W."};

static bool can_move(deed_t *deed)
{
    if (!deed_has_floor(deed)) {
        return false;
    }
    return deed_check(deed, walk_bar(deed->room, deed->player, deed->step));
}

/* A seat or a bed decides the posture and the heading of whoever is on it. */
static bool is_on_furniture(const deed_t *deed)
{
    const Warren__Spot *spot = entity_spot(deed->player);
    return motion_footing(deed->room, tile_of(spot), spot->z, 0).posture != STANDING.posture;
}

static void take_pose(deed_t *deed, const pose_t *pose)
{
    if (entity_spot(deed->player)->posture == pose->posture) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are %s already.", pose->state);
    } else if (is_on_furniture(deed)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot %s on this. Try 'stand' first.",
                    pose->verb);
    } else {
        walk_stop(deed->room, deed->player, deed->step);
        Warren__Spot spot = *entity_spot(deed->player);
        RECORD_SET(&spot, posture, pose->posture);
        motion_put(deed->room, deed->player, &spot, WARREN__MOTION__MOVE__WAY__WALK, deed->step);
        walk_tell_of_place(deed->room, deed->player, "posture", pose->pattern, deed->step);
    }
}

static bool take_seat(deed_t *deed, const entity_t *seat)
{
    area_t footprint = object_footprint(seat);
    if (area_size(footprint) == 1) {
        return deed_walk_onto(deed, footprint.corner);
    }
    if (deed_walk(deed, (goal_t){footprint, REACH_ON})) {
        return true;
    }
    for (int32_t i = 0; i < area_size(footprint); i++) {
        if (!path_is_taken(deed->room, area_tile(footprint, i))) {
            return false;
        }
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "There is no room on %s.", entity_name(seat));
    return false;
}

static void rest(deed_t *deed, const pose_t *pose)
{
    static const char *const ground_words[] = {"down", "floor", "the floor", "ground", NULL};
    const char *words = deed->action.other != NULL ? deed->action.other : deed->action.target;
    if (!can_move(deed)) {
        return;
    }
    if (words == NULL || g_strv_contains(ground_words, words)) {
        take_pose(deed, pose);
        return;
    }
    entity_list_t things = deed_find_nearest(deed, words);
    size_t tried = 0;
    for (size_t i = 0; i < things.count && tried < SEATS_TRIED_MAX; i++) {
        const entity_t *thing = things.entities[i];
        if (object_is_placed(thing) && entity_spot(thing) != NULL &&
            object_shape(thing).surface == pose->surface) {
            tried++;
            if (take_seat(deed, thing)) {
                return;
            }
        }
    }
    if (things.count > 0 && tried == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot %s on %s.", pose->verb,
                    entity_name(things.entities[0]));
    }
}

void verb_sit(deed_t *deed)
{
    rest(deed, &SITTING);
}

void verb_lie(deed_t *deed)
{
    rest(deed, &LYING);
}

/* To get off furniture is to step beside it, forwards if that can be done. */
void verb_stand(deed_t *deed)
{
    static const uint32_t turns[HEADINGS] = {0, 2, 6, 1, 7, 4, 3, 5};
    if (!can_move(deed)) {
        return;
    }
    if (!is_on_furniture(deed)) {
        take_pose(deed, &STANDING);
        return;
    }
    Warren__Spot spot = *entity_spot(deed->player);
    for (size_t i = 0; i < HEADINGS; i++) {
        tile_t tile = tile_toward(tile_of(&spot), spot.heading + turns[i]);
        if (column_has_standing_room(deed->room, tile, spot.z) && deed_walk_onto(deed, tile)) {
            deed->reply.message = "You get up.";
            return;
        }
    }
    deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "There is no room beside you to stand in.");
}

/* Towards a direction, a tile or a thing. If the action gives none, refuses and returns false. */
static bool find_heading(deed_t *deed, uint32_t *heading)
{
    const Warren__Action *action = &deed->action;
    const char *words = action->facing != NULL ? action->facing : action->target;
    tile_t here = tile_of(entity_spot(deed->player));
    Warren__Direction direction;
    if (action->has_x && action->has_y) {
        *heading = tile_heading_to(here, (tile_t){action->x, action->y});
        return true;
    }
    if (words != NULL && direction_parse(words, &direction)) {
        if (heading_of_direction(direction, heading)) {
            return true;
        }
    } else if (words != NULL) {
        entity_list_t things = deed_find_nearest(deed, words);
        if (things.count > 0 && entity_spot(things.entities[0]) != NULL) {
            *heading = tile_heading_to(here, tile_of(entity_spot(things.entities[0])));
            return true;
        }
    }
    deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: face north, face THING, face X Y");
    return false;
}

void verb_face(deed_t *deed)
{
    uint32_t heading = 0;
    if (!can_move(deed) || !find_heading(deed, &heading)) {
        return;
    }
    if (is_on_furniture(deed)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot turn on this. Try 'stand' first.");
        return;
    }
    walk_stop(deed->room, deed->player, deed->step);
    Warren__Spot spot = *entity_spot(deed->player);
    RECORD_SET(&spot, heading, heading);
    motion_put(deed->room, deed->player, &spot, WARREN__MOTION__MOVE__WAY__WALK, deed->step);
    deed->reply.message = arena_printf(deed->step->scratch, "You face %s.",
                                       direction_name(heading_direction(heading)));
}
