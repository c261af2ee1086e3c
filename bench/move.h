/* The move workload: a full room chats while it is moved from shard to shard. */
#pragma once

#include "bench/chat.h"
#include "bench/figures.h"

enum {
    MOVE_PLAYERS = 100,
    MOVE_LINES_PER_SECOND = 5,
};

/* Plays one round on a cluster of its own, and adds a sample to each figure for each move.
 * Returns how many moves that was, or 0 on failure. */
uint32_t move_run(venue_t *venue, const chat_plan_t *plan, figures_t *figures, GError **error);
