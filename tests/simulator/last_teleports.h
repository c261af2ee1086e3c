/* Once all is at rest, a bot goes through each pair of pads that stand somewhere. */
#pragma once

#include "tests/simulator/sim.h"

void last_teleports_run(sim_t *sim);

/* Has the operator send every bot to the room with that address. */
void last_teleports_gather(sim_t *sim, const char *room);
