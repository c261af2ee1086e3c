/* Sleepers who are sent to dormitories. In some seeds rooms keep few or none, and bots take naps.
 */
#pragma once

#include "tests/simulator/truth.h"

bool dormitories_are_used(uint32_t seed);

/* The keys that the seed adds to `rules.rooms`, each after a comma. */
const char *dormitories_rules(uint32_t seed);

struct dormitories *dormitories_new(void);

void dormitories_check(sim_t *sim, const reality_t *reality);

/* The name of a player whom the disks have in a dormitory, or NULL. */
const char *dormitories_find_lodger(const sim_t *sim);
