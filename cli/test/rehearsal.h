/* Plays one scenario in a fresh world. */
#pragma once

#include "cli/test/scenario.h"
#include "content/world.h"

typedef struct {
    char *failure; /* NULL if it passed. */
    uint32_t line; /* Of the failure. */
    char *transcript;
} rehearsal_t;

/* NULL if no stage can be set up, which is no fault of the scenario. */
rehearsal_t *rehearsal_run(const scenario_t *scenario, const world_t *world, uint64_t seed,
                           GError **error);
void rehearsal_free(rehearsal_t *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rehearsal_t, rehearsal_free)
