/* The refusal of a verb that takes only what a player holds, and not what is in their bags. */
#pragma once

#include "actors/verbs/verb.h"

/* Why the deed's target is not at hand. It names the bag, if the thing is in one. */
const char *uncarried_reason(const deed_t *deed);
