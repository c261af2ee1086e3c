/* Signals: named happenings that mean nothing to Warren itself. */
#pragma once

#include "actors/room/entity.h"

/* Every signal passes through here. It may be inside a draft that is then dropped. `source` and
 * `player` may be NULL. */
void signals_emit(room_t *room, const char *key, entity_t *source, entity_t *player, step_t *step);
