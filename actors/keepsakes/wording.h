/* What players write on things, and the word filter. */
#pragma once

#include "actors/verbs/verb.h"

/* `text` with no tabs or other control characters, and filtered. If that leaves nothing, or more
 * than `characters_max`, it refuses the deed and returns NULL. */
char *wording_take(deed_t *deed, const char *text, size_t characters_max);

/* Filters an object's text again, for the room that it has come to. It is an `on_placed`. */
void wording_refilter(room_t *room, entity_t *object, step_t *step);
