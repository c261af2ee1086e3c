/* The conditions of loot, spawns, encounters, effects and dialogues' choices. */
#pragma once

#include "actors/room/entity.h"

/* A NULL condition holds. What asks about a player does not hold for a NULL `player`. A variable
 * that is unset, or of another type, equals nothing and is neither above nor below anything. */
bool condition_holds(const Warren__ConditionDef *condition, const room_t *room,
                     const entity_t *player, step_t *step);
