/* The invariants of the matches of Battle Banzai that bots play in the parlour. */
#pragma once

#include "tests/simulator/bots.h"
#include "tests/simulator/truth.h"

/* The caller frees it with g_free(). */
struct matches *matches_new(void);

void matches_check(sim_t *sim, const reality_t *reality);

void matches_check_results_heard(const bot_t *bot);

/* A match that should be over, or NULL. */
const char *matches_find_unrest(sim_t *sim);
