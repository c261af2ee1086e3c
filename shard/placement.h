/* The first placement of rooms and buckets of accounts. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"

/* Proposes, in `arena`, an active shard for each room and bucket that has none, and for each
 * address that is wanted. The caller records them before it imports them.
 *
 * A room joins the other rooms of its zone. A new zone goes to the shard that it asks for, or else
 * to the one with the fewest rooms. With `may_wait`, a zone that asks for a shard that has not
 * joined is left for it, until one of its rooms is wanted. */
Warren__Placements *placement_propose(const directory_t *directory, const world_t *world,
                                      bool may_wait, arena_t *arena);

/* Without etcd, this gives a player's room that has no shard one, at once. It need not be recorded:
 * once the room has rows, a start finds it in that shard's file. Otherwise it does nothing. */
void placement_settle_estate(directory_t *directory, const char *address);
