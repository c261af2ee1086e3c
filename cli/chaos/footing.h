/* What floors and pads mean for a trial. */
#pragma once

#include "cli/load/actions.h"
#include "content/world.h"

/* The ids of the rooms where a step can set off an effect that gives items or moves a player. The
 * judge could not tell that from a fault, so bots do not walk there. */
GHashTable *footing_find_still_rooms(const world_t *world);

/* A scenario's tactics: see out any teleport, and then walk one tile. */
bool footing_try_a_step(const situation_t *situation, intent_t *intent);

/* Whether a bot has nothing to prove by a step: no pad holds it, and there is no floor, or no tile
 * beside it that it could surely walk to. */
bool footing_is_excused(const outlook_t *outlook);
