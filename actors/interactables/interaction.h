/* One use of one object, from the checks to the events. docs/interactables.md gives the order. */
#pragma once

#include "actors/verbs/verb.h"

/* Whether `use` has anything to do with it, where it now is. */
bool interaction_is_possible(const entity_t *object);

/* Whether the player may handle it: it is set up if it must be, not spent, and within reach. If
 * not, it refuses the deed. */
bool interaction_check(deed_t *deed, const entity_t *object);

bool interaction_has_key(const deed_t *deed, const entity_t *object);

/* For a player who has the key. False if it refuses the deed, and it has then changed nothing. */
bool interaction_unlock(deed_t *deed, entity_t *object);

/* All of a use, or none of it. */
void interaction_run(deed_t *deed, entity_t *object);

/* Runs the effects of an object that a player sets off without using it, and counts a use. It does
 * nothing if the object is locked, broken or used up. If an effect fails, the player is told why.
 */
void interaction_trigger(room_t *room, entity_t *object, entity_t *player, step_t *step);
