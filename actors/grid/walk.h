/* Walking: one tile a tick, along a path that is found again if it gets blocked. */
#pragma once

#include "actors/grid/path.h"
#include "actors/room/entity.h"

/* Whether `being` is that near to the thing, or to whatever holds it. Without a floor, all is. */
bool walk_is_within_reach(const room_t *room, const entity_t *being, const entity_t *thing,
                          reach_t reach);

/* False if the being has a walk whose path is not on the floor as it now is. */
bool walk_fits_floor(const room_t *room, const entity_t *being);

/* The rest need a room with a floor. An `object`, which may be NULL, hears by `on_walk_end` how the
 * walk ends, and never from within the call that starts it. A new walk ends the one before. */

/* Why the being cannot move of its own accord, as a sentence for a player; or NULL. */
const char *walk_bar(const room_t *room, const entity_t *being, step_t *step);

/* The tiles to be near, in order to reach something that has a spot: its footprint. For a loose
 * item that furniture has buried, they spread to where one can stand, so that none is ever lost. */
area_t walk_target_area(const room_t *room, const entity_t *thing);

/* Returns NULL, or why the being cannot, as a sentence for a player. */
const char *walk_start(room_t *room, entity_t *being, goal_t goal, const entity_t *object,
                       step_t *step);

/* Leads a being over neighbouring tiles, through whatever furniture is on them. It waits a little
 * for a being in the way. Until it ends, the being cannot start another walk. */
void walk_steer(room_t *room, entity_t *being, const tile_t *tiles, size_t count,
                const entity_t *object, step_t *step);

/* Does nothing if the being is not walking. */
void walk_stop(room_t *room, entity_t *being, step_t *step);

/* Tells the room a story in which $W is the being's tile. */
void walk_tell_of_place(room_t *room, const entity_t *being, const char *kind, const char *pattern,
                        step_t *step);

bool walk_is_under_way(const entity_t *being);
bool walk_is_steered(const entity_t *being);

/* For the tick. */
bool walk_has_walkers(const room_t *room);
void walk_advance_all(room_t *room, step_t *step);
