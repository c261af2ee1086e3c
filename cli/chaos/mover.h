/* A thread that has the shards' desks move rooms and zones, whatever else is going on. An order
 * that fails is passed over. */
#pragma once

#include "cli/chaos/nodes.h"
#include "messages/content.pb-c.h"

typedef struct mover mover_t;

/* Borrows `nodes`. */
mover_t *mover_start(const nodes_t *nodes, uint32_t shards, uint32_t seed, GError **error);

/* Waits for the order in progress, and returns mover_moves. */
uint32_t mover_stop(mover_t *mover);

/* The next order is for this room, which is borrowed, or its zone. With NULL there is none. */
void mover_suggest(mover_t *mover, const Warren__RoomDef *room);

/* Orders that moved something, and were confirmed. */
uint32_t mover_moves(const mover_t *mover);
