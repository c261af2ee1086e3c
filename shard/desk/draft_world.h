/* The world's files as they are now: read, checked and compared with the world being served. */
#pragma once

#include "content/world.h"
#include "messages/reload.pb-c.h"

typedef struct draft_world draft_world_t;

/* Begins to read `path`, which is borrowed. With `is_aside` a thread of its own does the work. */
draft_world_t *draft_world_read(const char *path, const world_t *served, bool is_aside);

/* Waits for the reading to end, if it has not. */
void draft_world_free(draft_world_t *draft);

/* NULL until the reading has ended. */
Warren__Reload *draft_world_outcome(const draft_world_t *draft);

/* NULL until then too, and if the files have problems. */
const world_t *draft_world_get(const draft_world_t *draft);
