/* Moves beings and things over a floor. Nothing here checks that they may, and the change is saved
 * lazily. All the moves of a tick reach players as one event. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/room/entity.h"

typedef Warren__Motion__Move__Way way_t;

/* Where a being would stand, sit or lie on a tile, on the surface nearest to `height`. */
Warren__Spot motion_footing(const room_t *room, tile_t tile, int32_t height, uint32_t heading);

/* Moves a being or a thing. Those that are asleep, or not yet announced, move unseen. */
void motion_put(room_t *room, entity_t *entity, const Warren__Spot *to, way_t way, step_t *step);

/* As motion_put for a being, and the furniture that it steps off and on hears of it. */
void motion_step(room_t *room, entity_t *being, const Warren__Spot *to, way_t way, step_t *step);

/* Only tells the furniture. Either tile may be NULL, and what covers both hears nothing. */
void motion_tread(room_t *room, entity_t *being, const tile_t *from, const tile_t *to,
                  step_t *step);

/* Puts the beings in an area on its surfaces as they now are. One left with none goes to the
 * nearest free tile. */
void motion_reseat(room_t *room, area_t area, step_t *step);

/* The top of the tile that an `at` in the world's files names, or else of the entry. */
Warren__Spot motion_stated_spot(const room_t *room, const uint32_t *at, size_t count);

/* The nearest spot to a tile that can be stood on and is nobody's, or else the entry. */
Warren__Spot motion_free_spot_near(const room_t *room, tile_t tile);

/* Between these two, moves are gathered. */
void motion_gather(room_t *room);
void motion_publish(room_t *room, step_t *step);
