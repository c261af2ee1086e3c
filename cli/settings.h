/* A server's settings: the defaults, then `--config FILE`, then each `--set KEY=VALUE`. */
#pragma once

#include "messages/arena.h"
#include "messages/config.pb-c.h"

/* In `arena`, with all its sections present. `file` and `assignments` may be NULL. */
Warren__Config *settings_load(arena_t *arena, const char *file, char *const *assignments,
                              GError **error);
