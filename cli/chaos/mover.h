/* Threads that have the shards' desks move rooms and zones, and reset rooms so that there is always
 * something to fight, whatever else is going on. An order that fails is passed over. */
#pragma once

#include "cli/chaos/nodes.h"
#include "messages/content.pb-c.h"

typedef struct mover mover_t;

/* Orders that were confirmed. A move counts only if it moved something. */
typedef struct {
    uint32_t moves;
    uint32_t resets;
} mover_counts_t;

/* Borrows `nodes`. */
mover_t *mover_start(const nodes_t *nodes, uint32_t shards, uint32_t seed, GError **error);

/* Waits for the orders in progress, and returns mover_counts. */
mover_counts_t mover_stop(mover_t *mover);

/* The next move is of this room, which is borrowed, or its zone; and so is the next reset, if the
 * room has spawn groups. With NULL there is neither. */
void mover_suggest(mover_t *mover, const Warren__RoomDef *room);

mover_counts_t mover_counts(const mover_t *mover);
