/* The verbs of trading. docs/keepsakes.md is the manual. */
#pragma once

#include "actors/verbs/verb.h"

void verb_trade(deed_t *deed);
void verb_offer(deed_t *deed);
void verb_withdraw(deed_t *deed);
void verb_accept(deed_t *deed);
