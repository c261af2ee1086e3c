/* How bots with a part to play spend a turn. Each is false if there is nothing to do. */
#pragma once

#include "cli/load/actions.h"

/* Fights to the end, takes the drops, puts on what it can, and goes to find more. */
bool tactics_fight(const situation_t *situation, intent_t *intent);

/* Provokes a creature, breaks away, runs, and waits for it in the next room. */
bool tactics_lure(const situation_t *situation, intent_t *intent);

/* These two choose on a floor and among pads, and elsewhere go in search of some. */
bool tactics_wander(const situation_t *situation, intent_t *intent);
bool tactics_teleport(const situation_t *situation, intent_t *intent);
