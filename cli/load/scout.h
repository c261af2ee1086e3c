/* A thread that surveys the world about once a second, as rooms move and gateways come and go.
 * A survey that fails is passed over. */
#pragma once

#include "cli/load/survey.h"

typedef struct scout scout_t;

/* Borrows `target`. */
scout_t *scout_start(const admin_target_t *target, GError **error);

/* Waits for the survey in progress, if there is one. */
void scout_stop(scout_t *scout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scout_t, scout_stop)

/* The newest survey since the last call, or NULL. The caller owns it. It never waits. */
survey_t *scout_take(scout_t *scout);
