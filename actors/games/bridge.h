/* All that furniture knows of games. */
#pragma once

#include "actors/objects/behavior.h"

/* NULL for a kind that no game has. */
const behavior_t *bridge_behavior(Warren__Object__Behavior kind);
