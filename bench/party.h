/* Some of Warren's players, who do nothing until told. Each call waits for its outcome. */
#pragma once

#include "bench/workload.h"

typedef struct party party_t;

/* Logs in `count` of the players that the venue has booked, from `first` on. */
party_t *party_log_in(const bench_t *bench, const venue_t *venue, uint32_t first, uint32_t count,
                      GError **error);
void party_free(party_t *party);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(party_t, party_free)

/* The first of them types a line, which must succeed. */
bool party_type(party_t *party, const char *line, GError **error);
