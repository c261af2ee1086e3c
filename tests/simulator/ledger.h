/* The item ledger's invariant. It reads every item's history, so it runs once, at rest. */
#pragma once

#include "tests/simulator/sim.h"

/* Some seeds prune hard. Those leave the ledger to the audit, which allows for gaps. */
void ledger_choose_settings(Warren__LedgerConfig *config, uint32_t seed);

/* Each item ever made has entries numbered without gap or repeat, and the last is the truth. */
void ledger_check_at_rest(sim_t *sim);
