#include "actors/teleports/threshold.h"

#include "actors/grid/column.h"
#include "actors/grid/layout.h"
#include "actors/grid/motion.h"
#include "actors/grid/walk.h"
#include "actors/teleports/pad.h"

/* A pad has no spot without a floor, or on the wall. */
static bool is_on_floor(const room_t *room, const entity_t *pad)
{
    return room->ground != NULL && entity_spot(pad) != NULL;
}

/* The pad's own tile that is next to its front. */
static tile_t inside_of(const entity_t *pad)
{
    return tile_toward(object_front(pad), entity_spot(pad)->heading + HALF_TURN);
}

static bool is_anothers(const room_t *room, const entity_t *player, tile_t tile)
{
    bool is_own = entity_is_present(player) && tile_equals(tile_of(entity_spot(player)), tile);
    return !is_own && path_is_taken(room, tile);
}

/* Somebody who idles before a booth does not put it out of use. */
static goal_t goal_of(const room_t *room, const entity_t *player, const entity_t *pad)
{
    if (pad_is_tile(pad)) {
        return (goal_t){object_footprint(pad), REACH_ON};
    }
    if (is_anothers(room, player, object_front(pad))) {
        return (goal_t){area_of_tile(inside_of(pad)), REACH_AROUND};
    }
    return (goal_t){area_of_tile(object_front(pad)), REACH_ON};
}

bool threshold_is_reached(const room_t *room, const entity_t *player, const entity_t *pad)
{
    if (!is_on_floor(room, pad) || pad_is_tile(pad)) {
        return threshold_is_crossed(room, player, pad);
    }
    return area_is_reached(area_of_tile(inside_of(pad)), tile_of(entity_spot(player)),
                           REACH_AROUND);
}

bool threshold_has_path(const room_t *room, const entity_t *player, const entity_t *pad)
{
    if (!is_on_floor(room, pad)) {
        return true;
    }
    g_autoptr(GArray) path = path_find(room, entity_spot(player), goal_of(room, player, pad));
    return path != NULL;
}

bool threshold_is_crossed(const room_t *room, const entity_t *player, const entity_t *pad)
{
    return walk_is_within_reach(room, player, pad, REACH_ON);
}

bool threshold_approach(room_t *room, entity_t *player, const entity_t *pad, step_t *step)
{
    if (!is_on_floor(room, pad)) {
        return true;
    }
    goal_t goal = goal_of(room, player, pad);
    return area_is_reached(goal.area, tile_of(entity_spot(player)), goal.reach) ||
           walk_start(room, player, goal, pad, step) == NULL;
}

void threshold_step_in(room_t *room, entity_t *player, const entity_t *pad, step_t *step)
{
    if (!threshold_is_crossed(room, player, pad)) {
        tile_t inside = inside_of(pad);
        walk_steer(room, player, &inside, 1, pad, step);
    }
}

static bool is_front_clear(const room_t *room, const entity_t *pad)
{
    return path_is_open(room, object_front(pad), entity_spot(pad)->z);
}

void threshold_step_out(room_t *room, entity_t *player, const entity_t *pad, step_t *step)
{
    if (is_on_floor(room, pad) && threshold_is_crossed(room, player, pad) &&
        is_front_clear(room, pad)) {
        tile_t front = object_front(pad);
        goal_t goal = {area_of_tile(front), REACH_ON};
        /* One who has appeared on a tile is free to go another way. */
        if (!pad_is_tile(pad) || walk_start(room, player, goal, pad, step) != NULL) {
            walk_steer(room, player, &front, 1, pad, step);
        }
    }
}

Warren__Spot threshold_landing(const room_t *room, const entity_t *player, const entity_t *pad)
{
    if (!is_on_floor(room, pad)) {
        return room_entry(room);
    }
    tile_t inside = inside_of(pad);
    if (is_anothers(room, player, inside) || !layout_is_tile(room, inside)) {
        return motion_free_spot_near(room, inside);
    }
    return motion_footing(room, inside, entity_spot(pad)->z, entity_spot(pad)->heading);
}

bool threshold_find_escape(const room_t *room, const entity_t *player, const entity_t *pad,
                           Warren__Spot *spot)
{
    const Warren__Spot *here = entity_spot(player);
    column_t column;
    column_read(room, tile_of(here), &column);
    if (column_nearest(&column, here->z) != NULL) {
        return false;
    }
    if (pad != NULL && is_on_floor(room, pad) && is_front_clear(room, pad)) {
        *spot = motion_footing(room, object_front(pad), here->z, entity_spot(pad)->heading);
    } else {
        *spot = motion_free_spot_near(room, tile_of(here));
    }
    return true;
}
