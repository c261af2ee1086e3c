/* The middle of a trial: bots play before the judge, under faults and then in peace, until all are
 * back and answered. */
#pragma once

#include "cli/chaos/trial.h"
#include "cli/load/scenarios.h"

scenario_t play_scenario(void);

bool play(trial_t *trial, GError **error);
