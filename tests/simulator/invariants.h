/* What must hold of the disks after every commit. A new invariant is a row in invariants.c.
 * That each actor has one owner and each entity one place is checked as the reality is built. */
#pragma once

#include "tests/simulator/truth.h"

typedef struct invariants invariants_t;

invariants_t *invariants_new(void);
void invariants_free(invariants_t *invariants);
void invariants_check(invariants_t *invariants, sim_t *sim, const reality_t *reality);

bool invariants_saw_item(const invariants_t *invariants, const char *id);

/* The last request that is on disk for a player, who may be in the mail. */
uint64_t sighting_last_request(const sighting_t *player);
