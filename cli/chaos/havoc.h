/* Decides which nodes are killed and paused, when, and for how long. */
#pragma once

#include "cli/chaos/nodes.h"

typedef struct {
    uint32_t kills;
    uint32_t pauses;
} havoc_counts_t;

typedef struct havoc havoc_t;

/* Spreads `kills` over the time from `now_ms` on. Borrows `nodes` and `counts`. */
havoc_t *havoc_new(nodes_t *nodes, havoc_counts_t *counts, uint32_t seed, uint32_t kills,
                   int64_t now_ms, int64_t duration_ms);
void havoc_free(havoc_t *havoc);

/* Does what is due. False once the time has passed and all the kills are made. */
bool havoc_wreak(havoc_t *havoc, int64_t now_ms);
