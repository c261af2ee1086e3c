/* How much there is in a world. */
#pragma once

#include "content/world.h"

#include <jansson.h>

typedef struct {
    size_t zones;
    size_t rooms;
    size_t exits; /* Those that lead to a room. */
    size_t items;
    size_t objects;
    size_t creatures;
} census_t;

census_t census_take(const world_t *world);

/* An object of the counts, which the caller owns. */
json_t *census_to_json(const census_t *census);

/* Such as "1 zone, 2 rooms, 2 exits, 0 items, 1 creature", and then the objects if there are
 * any. The caller frees it. */
char *census_describe(const census_t *census);
