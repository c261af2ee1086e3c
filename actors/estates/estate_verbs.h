/* The verbs for arranging rooms and for having them. */
#pragma once

#include "actors/verbs/verb.h"

void verb_place(deed_t *deed);
void verb_move(deed_t *deed);
void verb_rotate(deed_t *deed);
void verb_pickup(deed_t *deed);
