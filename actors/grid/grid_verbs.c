/* The verbs that start and stop a walk. */
#include "actors/grid/grid_verbs.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/walk.h"
#include "actors/objects/behavior.h"
#include "actors/verbs/naming.h"
#include "messages/record.h"

enum {
    NAMESAKES_TRIED_MAX = 4 /* Each costs a search. */
};

bool deed_has_floor(deed_t *deed)
{
    if (deed->room->ground == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED,
                    "This room has no floor of tiles: everything here is within reach.");
    }
    return deed->room->ground != NULL;
}

static int32_t squared_distance(const entity_t *being, const entity_t *thing)
{
    if (entity_spot(thing) == NULL) {
        return INT32_MAX;
    }
    return area_squared_distance(object_footprint(thing), tile_of(entity_spot(being)));
}

static int compare_distances(const void *left, const void *right, void *being)
{
    return squared_distance(being, *(entity_t *const *)left) -
           squared_distance(being, *(entity_t *const *)right);
}

void deed_sort_by_distance(const deed_t *deed, entity_list_t things)
{
    g_qsort_with_data(things.entities, (int)things.count, sizeof(entity_t *), compare_distances,
                      deed->player);
}

static entity_list_t find_nearest(const deed_t *deed, const char *words)
{
    step_t *step = deed->step;
    phrase_t phrase = phrase_parse(words, step);
    entity_t *player = phrase_find_player(&phrase, deed->room, step);
    entity_list_t found = phrase_select(&phrase, entity_list(&deed->room->creatures, step));
    if (found.count == 0) {
        found = phrase_select(&phrase, entity_list(&deed->room->floor, step));
    }
    if (found.count == 0 && player != NULL) {
        found = entity_list_copy((entity_list_t){&player, 1}, step);
    }
    deed_sort_by_distance(deed, found);
    return found;
}

entity_list_t deed_find_nearest(deed_t *deed, const char *words)
{
    entity_list_t found = find_nearest(deed, words);
    if (found.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "You do not see that here.");
    }
    return found;
}

const char *deed_name_to_walk_to(const deed_t *deed, const entity_t *thing)
{
    const char *names[] = {deed->action.target, deed->action.other, entity_name(thing)};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i] != NULL && !phrase_parse(names[i], deed->step).is_all) {
            entity_list_t found = find_nearest(deed, names[i]);
            if (found.count > 0 && found.entities[0] == thing) {
                return names[i];
            }
        }
    }
    return thing->record->id;
}

/* It takes back the refusal of a goal that was tried before. */
static void succeed(deed_t *deed, char *message)
{
    deed->reply.code = WARREN__CODE__OK;
    deed->reply.message = message;
}

bool deed_walk(deed_t *deed, goal_t goal)
{
    entity_t *player = deed->player;
    if (area_is_reached(goal.area, tile_of(entity_spot(player)), goal.reach) &&
        !walk_is_steered(player)) {
        walk_stop(deed->room, player, deed->step);
        succeed(deed, "You are there already.");
        return true;
    }
    if (!deed_check(deed, walk_start(deed->room, player, goal, NULL, deed->step))) {
        return false;
    }
    succeed(deed, "You start walking.");
    RECORD_SET(&deed->reply, walking, true);
    return true;
}

bool deed_walk_onto(deed_t *deed, tile_t tile)
{
    const room_t *room = deed->room;
    column_t column;
    column_read(room, tile, &column);
    if (column.count == 0) {
        deed_refuse(deed, WARREN__CODE__NOT_FOUND, "There is no floor there. Try 'map'.");
        return false;
    }
    bool is_own = tile_equals(tile, tile_of(entity_spot(deed->player)));
    if (!is_own && column_nearest(&column, 0) == NULL) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That tile is blocked by %s.",
                    entity_name(column.sections[column.count - 1].object));
        return false;
    }
    if (!is_own && path_is_taken(room, tile)) {
        entity_list_t there = layout_beings_in(room, area_of_tile(tile), deed->step);
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "That tile is taken by %s.",
                    entity_name(there.entities[0]));
        return false;
    }
    return deed_walk(deed, (goal_t){area_of_tile(tile), REACH_ON});
}

/* What works by being stood on is walked onto. */
static reach_t reach_for(const entity_t *thing)
{
    if (!object_is_placed(thing) || thing->def == NULL) {
        return REACH_AROUND;
    }
    const behavior_t *behavior = behavior_of(thing);
    bool is_underfoot = thing->def->has_behavior && !thing->def->has_max_uses &&
                        (behavior->on_step_on != NULL || behavior->use == NULL);
    if (is_underfoot && object_shape(thing).surface == WARREN__OBJECT__SURFACE__WALKABLE) {
        return REACH_ON;
    }
    return MAX(behavior->reach, REACH_BESIDE);
}

static bool walk_to_thing(deed_t *deed, const entity_t *thing)
{
    if (entity_spot(thing) == NULL) {
        succeed(deed, "You can reach that from anywhere.");
        return true;
    }
    goal_t goal = {walk_target_area(deed->room, thing), reach_for(thing)};
    if (goal.reach == REACH_ON && area_size(goal.area) == 1) {
        return deed_walk_onto(deed, goal.area.corner);
    }
    /* A corner is near enough to get at a container, and better than nothing for the rest. */
    return deed_walk(deed, goal) ||
           (goal.reach == REACH_BESIDE && deed_walk(deed, (goal_t){goal.area, REACH_AROUND}));
}

void verb_walk(deed_t *deed)
{
    const Warren__Action *action = &deed->action;
    if (!deed_has_floor(deed)) {
        return;
    }
    if (action->has_x && action->has_y) {
        deed_walk_onto(deed, (tile_t){action->x, action->y});
    } else if (action->target == NULL) {
        deed_refuse(deed, WARREN__CODE__BAD_REQUEST, "Try: walk X Y, walk to THING");
    } else {
        entity_list_t things = deed_find_nearest(deed, action->target);
        for (size_t i = 0; i < MIN(things.count, NAMESAKES_TRIED_MAX); i++) {
            if (walk_to_thing(deed, things.entities[i])) {
                return;
            }
        }
    }
}

void verb_stop(deed_t *deed)
{
    entity_t *player = deed->player;
    if (!walk_is_under_way(player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You are not walking.");
    } else if (walk_is_steered(player)) {
        deed_refuse(deed, WARREN__CODE__NOT_ALLOWED, "You cannot stop just now.");
    } else {
        walk_stop(deed->room, player, deed->step);
        walk_tell_of_place(deed->room, player, "walk_stopped", "$A {stop|stops} at $W.",
                           deed->step);
    }
}
