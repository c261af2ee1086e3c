/* `open` and `close`, for furniture whose behavior has those hooks. */
#pragma once

#include "actors/verbs/verb.h"

/* False, with nothing done, if the action's target names no such furniture. */
bool opening_try(deed_t *deed, bool opens);
