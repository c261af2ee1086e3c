/* Where furniture may go, and what becomes of the things that stood on a piece. */
#pragma once

#include "actors/objects/object.h"

enum {
    SITING_STACK_UNITS_MAX = 40, /* From the floor to the top of the highest piece. */
    SITING_TILE_PIECES_MAX = 16,
    SITING_ROOM_PIECES_MAX = 2500,
};

/* Why `object`, carried or placed, may not stand at `spot`, as a sentence for a player; or NULL.
 * `spot` is NULL without a floor and on the wall. Its `z` is ignored, and so are rights. */
const char *siting_fault(const room_t *room, const entity_t *object, const Warren__Spot *spot,
                         step_t *step);

/* Turns `spot` to the direction that `facing` names. Returns NULL, or why `object` cannot face so.
 */
const char *siting_face(const entity_t *object, const char *facing, Warren__Spot *spot);

/* Lowers what is in an area at `height` or above onto whatever is now beneath it, and then what
 * stood on that. Players are told. */
void siting_settle(room_t *room, area_t vacated, int32_t height, step_t *step);
