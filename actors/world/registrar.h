/* The world actor's answers to `build`, `rooms` and `visit`. */
#pragma once

#include "actors/world/listings.h"

/* `from` is the player's room. */
void registrar_serve(listings_t *listings, const char *from, const Warren__Petition *petition,
                     step_t *step);
