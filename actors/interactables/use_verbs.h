/* The verbs that work objects. docs/interactables.md is the manual. */
#pragma once

#include "actors/verbs/verb.h"

void verb_use(deed_t *deed);
