/* The cubby, which all bots rent in turn for a second, and leave their socks in. */
#pragma once

#include "tests/simulator/truth.h"

struct cubby *cubby_new(void);
void cubby_free(struct cubby *cubby);

void cubby_check(sim_t *sim, const reality_t *reality);
