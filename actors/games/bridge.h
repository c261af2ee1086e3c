/* All that furniture knows of games. */
#pragma once

#include "actors/objects/behavior.h"

/* NULL for a kind that no game has. No piece has a `cycle`: its game settles the match instead. */
const behavior_t *bridge_behavior(Warren__Object__Behavior kind);
