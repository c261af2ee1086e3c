/* Random encounters: what sets one off, and the threat that killing raises. */
#pragma once

#include "actors/room/family.h"

extern const family_t encounters_family;
