/* The invariants of the rooms that players build. */
#pragma once

#include "tests/simulator/truth.h"

void listings_check(sim_t *sim, const reality_t *reality);
