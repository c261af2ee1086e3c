/* From a request, typed or structured, to a verb and its operands. */
#pragma once

#include "actors/verbs/verb.h"

/* Fills `deed->action`. NULL if there is nothing to run: the deed's reply then says why, or is a
 * plain OK for an empty line. */
const verb_t *parse_request(deed_t *deed, const Warren__Request *request);

/* Whether a gateway may keep a command with that verb from the room. */
bool parse_is_gateways_verb(const char *name);
