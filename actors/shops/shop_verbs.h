/* The verbs of shops. A deal is one durable step, in which goods and money are made and ended:
 * a shopkeeper has neither stock nor a till. */
#pragma once

#include "actors/verbs/verb.h"

void verb_list(deed_t *deed);
void verb_buy(deed_t *deed);
void verb_sell(deed_t *deed);
void verb_value(deed_t *deed);
