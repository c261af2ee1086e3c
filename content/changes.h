/* How two worlds differ. Defaults count as if they were written out, so a change of one rule can
 * change many definitions, and comments and the layout of YAML files change none. */
#pragma once

#include "content/world.h"
#include "messages/arena.h"
#include "messages/reload.pb-c.h"

enum {
    WORLD_DIGEST_DIGITS = 16,
    CHANGE_IDS_MAX = 10,
};

/* Of all definitions and scripts. It does not depend on where the files lie. */
char *world_digest(const world_t *world, arena_t *arena);

/* The result is wholly in `arena`. It can be `changed` and have no changes, if only the order of
 * definitions differs. */
Warren__Reload *world_changes(const world_t *before, const world_t *after, arena_t *arena);
