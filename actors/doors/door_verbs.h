/* The verbs that open, close, lock and unlock. */
#pragma once

#include "actors/verbs/verb.h"

void verb_open(deed_t *deed);
void verb_close(deed_t *deed);
void verb_lock(deed_t *deed);
void verb_unlock(deed_t *deed);
