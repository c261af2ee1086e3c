/* Asking the time. */
#pragma once

#include "actors/verbs/verb.h"

void verb_time(deed_t *deed);
