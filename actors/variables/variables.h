/* Named values that a room, a player or the world keeps. With the scope PLAYER, `owner` is a
 * player, or else an item or a creature, which keep their own too. */
#pragma once

#include "actors/room/entity.h"

/* NULL if it is unset, or if the scope is PLAYER and `owner` is NULL. The world's may lag,
 * but not behind what this room has set. */
const Warren__Variable *variables_get(const room_t *room, const entity_t *owner,
                                      Warren__Variable__Scope scope, const char *key,
                                      const step_t *step);

/* Sets or unsets one, durably, and tells of it. The world's goes by mail. False, with nothing
 * changed, if it is too large or its owner has too many. */
bool variables_set(room_t *room, entity_t *owner, Warren__Variable__Scope scope,
                   const Warren__Variable *variable, step_t *step);

/* The same, but it tells nobody. */
bool variables_store(room_t *room, entity_t *owner, Warren__Variable__Scope scope,
                     const Warren__Variable *variable, step_t *step);
