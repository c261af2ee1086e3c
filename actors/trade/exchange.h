/* The end of a trade that both have accepted. */
#pragma once

#include "actors/room/entity.h"

/* Swaps the two offers, which must have just been reviewed, closes the trade and tells the room.
 * Returns NULL; or, with nothing changed, the player who could not carry it all. */
const entity_t *exchange_offers(room_t *room, entity_t *player, step_t *step);
