/* What becomes of the things in a room that has left the world.
 *
 * Furniture goes to its owner's depot, what is in a rented piece to the renter's, and all else in a
 * player's room to that player's. Other things that players left go to the start's floor, as far
 * as it has space. The world's own objects and loot stay, in case the room comes back. */
#pragma once

#include "actors/room/entity.h"

/* Call it after a load. It does nothing in any other room, or a second time. */
void salvage_if_removed(room_t *room, step_t *step);
