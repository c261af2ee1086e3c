/* What a fighter does with each action: a player's automatic attack, and the creatures' roles. */
#pragma once

#include "actors/room/entity.h"

/* Takes the action that is due, and sets the time of the next. The being has a target. */
void tactics_act(room_t *room, entity_t *being, step_t *step);

int64_t tactics_due_at_ms(const entity_t *being);
