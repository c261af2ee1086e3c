/* Which object a player means, and whether it is near enough to handle. */
#pragma once

#include "actors/grid/tile.h"
#include "actors/verbs/verb.h"

typedef bool (*reach_test_t)(const entity_t *object);

/* The thing that `name` names, carried or in the room; or NULL. Of several it takes one that passes
 * `suits`, if any does, and of those the nearest. `suits` may be NULL. */
entity_t *reach_choose(const deed_t *deed, const char *name, reach_test_t suits);

/* As reach_choose, but it refuses the deed if there is none. */
entity_t *reach_find(deed_t *deed, const char *name, reach_test_t suits);

/* Whether the player is that near. If not, it refuses the deed, and says what to type. */
bool reach_check(deed_t *deed, const entity_t *object, reach_t reach);
