/* Plays the steps of a ramp against a running world. */
#pragma once

#include "cli/load/round.h"

/* The best step that held, or else the last that played, with the `ramp` added to its result and
 * text. If the world was lost on the way, the result has an `error` too. NULL if no step played. */
round_t *climb_run(const load_options_t *options, GError **error);
