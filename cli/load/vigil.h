/* What the user sees of a swarm while it runs, and how they stop it. */
#pragma once

#include "cli/load/scout.h"
#include "cli/load/swarm.h"

/* From now on the first SIGINT or SIGTERM is only noted. The same again ends the process. */
void vigil_catch_signals(void);
bool vigil_is_interrupted(void);

/* Runs the loop until the swarm has ended, with progress on stderr. */
void vigil_over_swarm(uv_loop_t *loop, swarm_t *swarm, scout_t *scout, uint32_t players);
