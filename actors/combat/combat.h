/* Fights, wounds and statuses, as a family of rules. docs/combat.md is the manual. */
#pragma once

#include "actors/room/family.h"

extern const family_t combat_family;
