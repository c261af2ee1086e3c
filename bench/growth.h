/* The parts of the growth workload. Each measures Warren at one size, on a server of its own. */
#pragma once

#include "bench/party.h"
#include "bench/workload.h"

typedef struct {
    const bench_t *bench;
    venue_t *venue; /* Open, with no process yet. */
    const char *name;
    uint32_t size;
    figures_t *figures;
} trial_t;

bool growth_of_rooms(const trial_t *trial, GError **error);
bool growth_of_players(const trial_t *trial, GError **error);
bool growth_of_silence(const trial_t *trial, GError **error);
bool growth_of_accounts(const trial_t *trial, GError **error);

/* Adds the figure growth_NAME_SIZE_`figure`, and returns that key. */
const char *trial_add(const trial_t *trial, const char *figure, double sample);

/* Kills the venue's server, if it has one. Then it starts one, and adds the time that this took. */
bool trial_start(const trial_t *trial, const char *world, const char *figure, GError **error);

void trial_add_memory(const trial_t *trial);

/* Adds the server's share of its core while it is left alone. The players of `party`, which may be
 * NULL, answer its pings meanwhile. */
bool trial_add_idle_cpu(const trial_t *trial, party_t *party, int seconds, GError **error);
