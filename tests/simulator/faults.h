/* What goes wrong, apart from the fate of single envelopes. A new fault is a row in faults.c. */
#pragma once

#include "tests/simulator/sim.h"

void faults_choose_weather(sim_t *sim);

/* They come at random until the run is calm. */
void faults_begin(sim_t *sim);
