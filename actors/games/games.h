/* Room games, as the room and its verbs know them. docs/games.md has the rules. */
#pragma once

#include "actors/verbs/verb.h"

extern const family_t games_family;

void verb_timer(deed_t *deed);
void verb_scores(deed_t *deed);
void verb_throw(deed_t *deed);
