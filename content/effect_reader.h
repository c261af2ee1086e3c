/* Effects that are made while the game runs, held to the same rules as those in a world's files. */
#pragma once

#include "content/world.h"
#include "messages/arena.h"

/* Reads a JSON object. On NULL, `*problem` says what is wrong first. Both are in `arena`. */
Warren__EffectDef *effect_reader_read(const world_t *world, arena_t *arena, const char *json,
                                      const char **problem);
