/* The verbs of fighting and of gear. */
#pragma once

#include "actors/verbs/verb.h"

void verb_attack(deed_t *deed);
void verb_advance(deed_t *deed);
void verb_retreat(deed_t *deed);
void verb_disengage(deed_t *deed);

void verb_wield(deed_t *deed);
void verb_wear(deed_t *deed);
void verb_remove(deed_t *deed);

void verb_score(deed_t *deed);
