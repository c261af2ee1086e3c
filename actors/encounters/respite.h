/* The cooldowns and the cap that space encounters out. The player's are part of the character, so
 * they go wherever that goes. */
#pragma once

#include "actors/room/entity.h"

/* Whether the room has encounters, and neither a flag nor its cooldown bars one now. */
bool respite_is_over_in(const room_t *room, int64_t now_ms);

/* Whether the player is past the cooldown and under the cap. */
bool respite_is_over_for(const room_t *room, const entity_t *player, int64_t now_ms);

/* Counts an encounter against both, durably. */
void respite_begin(room_t *room, entity_t *player, step_t *step);
