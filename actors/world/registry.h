/* The world actor's list of the rooms that players have built. Each listing is a row of its own,
 * and none is part of the commons. */
#pragma once

#include "actors/step.h"

enum {
    REGISTRY_LISTINGS_MAX = 50000
};

typedef struct registry registry_t;

registry_t *registry_load(const Warren__Rows *rows);
void registry_free(registry_t *registry);

/* These two make the step durable, and write the row. */

/* Gives a copy of `model` the next number, and returns it. */
const Warren__Estate *registry_add(registry_t *registry, const Warren__Estate *model, step_t *step);
/* Does nothing for an id that is not listed. */
void registry_rename(registry_t *registry, const char *id, const char *name, step_t *step);

size_t registry_count(const registry_t *registry);

/* In any letter case. NULL if it is not listed. */
const Warren__Estate *registry_find(const registry_t *registry, const char *id);

/* The caller owns these two arrays, of listings that last until the next change. */

/* Oldest first. */
GPtrArray *registry_of_player(const registry_t *registry, const char *name);
/* Those whose names contain each of the words, in any letter case; newest first. */
GPtrArray *registry_search(const registry_t *registry, const char *words);
