/* Where a player's things wait after somebody else has put them out of a room or a rentable.
 *
 * A depot is a room that has no definition, so nobody enters it and nothing in it expires. Pieces
 * travel to and from it as parcels, by durable mail, and a parcel that misses its owner goes back.
 */
#pragma once

#include "actors/room/entity.h"

/* Posts a loose item, with all that it holds, to the depot of the player `owner`. */
void depot_send(room_t *room, entity_t *item, const char *owner, step_t *step);

/* Posts a loose item that is nobody's to the floor of the world's start. */
void depot_send_to_start(room_t *room, entity_t *item, step_t *step);

/* False, with nothing changed, if it is no sound parcel. */
bool depot_open_parcel(room_t *room, const char *from, const Warren__Arrival *parcel, step_t *step);

/* `from` is the room of the player who has typed `reclaim`. */
void depot_on_petition(room_t *room, const char *from, const Warren__Petition *petition,
                       step_t *step);
