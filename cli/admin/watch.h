/* `warren admin watch`: a line for each thing that happens, until it is interrupted. */
#pragma once

#include "cli/admin_target.h"

/* Returns the exit status. */
int admin_watch(const admin_target_t *target, bool as_json);
