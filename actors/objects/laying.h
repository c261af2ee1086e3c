/* The objects that a room starts with. Each is made once, and then lives on as any item does. */
#pragma once

#include "actors/room/family.h"
#include "actors/room/items.h"

extern const family_t laying_family;

/* Makes those that have not been made, and has those that are still the room's own follow any
 * change to the world's files. With no such change, it only reads the placements. */
void laying_complete(room_t *room, step_t *step);

/* Ends an object and tells the room. What it held is left where it stood. */
void laying_withdraw(room_t *room, entity_t *object, cause_t cause, step_t *step);
