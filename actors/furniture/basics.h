/* The behaviors of rollers and the basic furniture. docs/furniture.md is the manual. */
#pragma once

#include "actors/objects/behavior.h"

extern const behavior_t toggle_behavior;
extern const behavior_t gate_behavior;
extern const behavior_t one_way_gate_behavior;
extern const behavior_t die_behavior;
extern const behavior_t plate_behavior;
extern const behavior_t multi_height_behavior;
extern const behavior_t firework_behavior;
extern const behavior_t stack_helper_behavior;
extern const behavior_t roller_behavior;

void verb_height(deed_t *deed);
void verb_rollers(deed_t *deed);
