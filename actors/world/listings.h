/* The world actor's list of the rooms that players have built. Each listing is a row of its own,
 * and none is part of the commons. */
#pragma once

#include "actors/step.h"

enum {
    LISTINGS_MAX = 50000
};

typedef struct listings listings_t;

listings_t *listings_load(const Warren__Rows *rows);
void listings_free(listings_t *listings);

/* These two make the step durable, and write the row. */

/* Gives a copy of `model` the next number, and returns it. */
const Warren__Estate *listings_add(listings_t *listings, const Warren__Estate *model, step_t *step);
/* Does nothing for an id that is not listed. */
void listings_rename(listings_t *listings, const char *id, const char *name, step_t *step);

size_t listings_count(const listings_t *listings);

/* In any letter case. NULL if it is not listed. */
const Warren__Estate *listings_find(const listings_t *listings, const char *id);

/* The caller owns these two arrays, of listings that last until the next change. */

/* Oldest first. */
GPtrArray *listings_of_player(const listings_t *listings, const char *name);
/* Those whose names contain each of the words, in any letter case; newest first. */
GPtrArray *listings_search(const listings_t *listings, const char *words);
