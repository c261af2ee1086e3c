/* The verbs of rooms that have a floor. */
#pragma once

#include "actors/verbs/verb.h"

void verb_walk(deed_t *deed);
