/* Gives a shard to every zone, room and bucket of accounts that has none yet. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"

/* A new zone goes to the shard that it asks for, or else to the one with the fewest rooms. A new
 * room joins its zone. Nothing that is already placed moves. */
void placement_complete(directory_t *directory, const world_t *world);
