/* Moving between range bands. The caller has checked that the being is free to move. */
#pragma once

#include "actors/combat/figures.h"

/* Tells nobody. */
void bands_set(room_t *room, entity_t *being, Warren__Band band, const step_t *step);

/* One band each. `target` may be NULL. */
void bands_advance(room_t *room, entity_t *being, entity_t *target, step_t *step);
void bands_retreat(room_t *room, entity_t *being, step_t *step);

/* Shortens the distance to a target that is out of reach: by advancing or, from there on, by
 * running the target down, which brings it one band in. A target that is getting away is let go. */
void bands_close(room_t *room, entity_t *being, entity_t *target, const figures_t *figures,
                 step_t *step);
