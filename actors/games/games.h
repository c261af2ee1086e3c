/* Room games, as the room, its furniture and its verbs know them. docs/games.md has the rules. */
#pragma once

#include "actors/objects/behavior.h"
#include "actors/verbs/verb.h"

extern const family_t games_family;

/* NULL for a kind that no game has. No piece has a `cycle`: its game settles the match instead. */
const behavior_t *games_behavior(Warren__Object__Behavior kind);

void verb_timer(deed_t *deed);
void verb_scores(deed_t *deed);
void verb_throw(deed_t *deed);
