/* How bots that look for fights spend a turn. Both are false if there is nothing to do. */
#pragma once

#include "cli/load/actions.h"

/* Fights to the end, takes the drops, puts on what it can, and goes to find more. */
bool tactics_fight(const situation_t *situation, intent_t *intent);

/* Provokes a creature, breaks away, runs, and waits for it in the next room. */
bool tactics_lure(const situation_t *situation, intent_t *intent);
