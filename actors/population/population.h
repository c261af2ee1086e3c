/* What is in a room when players come: spawn groups and loot groups, and what takes it all away
 * again when they have gone. */
#pragma once

#include "actors/room/family.h"

extern const family_t population_family;
