/* Creatures that stroll out of rooms that players are in.
 *
 * They stop in the first room that has none. So that a room where players stay does not drain, it
 * beckons its own back from next door. */
#pragma once

#include "actors/room/entity.h"

enum {
    WANDER_RANGE_MAX = 1024 /* Rooms within a radius. The nearest count. */
};

/* NULL if it does not wander. */
const Warren__WanderDef *wander_of(const entity_t *creature);

/* Sets the time of its next move. */
void wander_rest(room_t *room, entity_t *creature, const step_t *step);

void wander_think(room_t *room, entity_t *creature, step_t *step);
void wander_refresh(room_t *room, step_t *step);

/* The group's home beckons. */
void wander_on_summons(room_t *room, const spawn_site_t *site, step_t *step);
