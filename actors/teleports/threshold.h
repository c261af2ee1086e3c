/* The ways into a pad and out of it. In a room without a floor, a player is always wherever these
 * ask, and none of them moves anybody. */
#pragma once

#include "actors/room/entity.h"

/* Whether the player stands where a pad is entered from; or, for a tile, on it. */
bool threshold_is_reached(const room_t *room, const entity_t *player, const entity_t *pad);
bool threshold_has_path(const room_t *room, const entity_t *player, const entity_t *pad);
bool threshold_is_crossed(const room_t *room, const entity_t *player, const entity_t *pad);

/* These start a walk if one is needed, and the pad hears how it ends. The first is false if there
 * is no way; the last leaves the player in the pad if its front is not clear. */
bool threshold_approach(room_t *room, entity_t *player, const entity_t *pad, step_t *step);
void threshold_step_in(room_t *room, entity_t *player, const entity_t *pad, step_t *step);
void threshold_step_out(room_t *room, entity_t *player, const entity_t *pad, step_t *step);

/* The rest need a floor. This is in the pad, or near it if somebody else is there. */
Warren__Spot threshold_landing(const room_t *room, const entity_t *player, const entity_t *pad);

/* Where to put a player who is inside a booth. False if they can walk from where they are. */
bool threshold_find_escape(const room_t *room, const entity_t *player, const entity_t *pad,
                           Warren__Spot *spot);
