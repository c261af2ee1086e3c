/* Teleport pads. docs/teleports.md is the manual. */
#pragma once

#include "actors/objects/behavior.h"

extern const behavior_t teleport_behavior;
extern const behavior_t teleport_tile_behavior;

/* It must come after the grid's, whose choice of a spot it overrides. */
extern const family_t teleports_family;

void verb_pair(deed_t *deed);
