/* What must hold of creatures, shops, encounters and doors. */
#pragma once

#include "tests/simulator/truth.h"

/* After every commit. */

/* No group is over its cap, and each place that it counts is a creature's or a Vacancy's. */
void living_check_spawn_groups(sim_t *sim, const reality_t *reality);
void living_check_trades(sim_t *sim, const reality_t *reality);
void living_check_encounters(sim_t *sim, const reality_t *reality);

/* Once the faults have stopped. */

/* A chase or a lingering that is not yet over, or NULL. */
const char *living_find_unrest(sim_t *sim);

/* There must be no mail. */
void living_check_doors_agree(sim_t *sim);

/* `room` is an address, and `exit` has a door. */
Warren__DoorStatus living_door_status(const sim_t *sim, const char *room,
                                      const Warren__ExitDef *exit);
