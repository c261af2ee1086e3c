/* The invariants of scripts. scripted_world.c says what they rest on. */
#pragma once

#include "tests/simulator/truth.h"

struct scripted *scripted_new(void);
void scripted_free(struct scripted *scripted);

void scripted_check(sim_t *sim, const reality_t *reality);

/* A timer that should have fired or ended, or NULL. */
const char *scripted_find_unrest(sim_t *sim);
