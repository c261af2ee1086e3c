/* Once all is at rest, a bot goes through each pair of pads that stand somewhere. */
#pragma once

#include "tests/simulator/sim.h"

void last_teleports_run(sim_t *sim);
