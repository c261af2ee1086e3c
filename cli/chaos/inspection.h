/* Reads the world through the admin desk while no bot plays, and shows it to the judge. */
#pragma once

#include "cli/chaos/trial.h"

bool inspect_before_play(trial_t *trial, GError **error);
bool inspect_after_play(trial_t *trial, GError **error);
