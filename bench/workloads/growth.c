/* Whether time and memory grow faster than the rooms, the players or the stored accounts. */
#include "bench/growth.h"

#include "messages/errors.h"

#include <stdio.h>
#include <string.h>

enum {
    SIZES_MAX = 3
};

typedef struct {
    const char *name;
    bool (*measure)(const trial_t *trial, GError **error);
    uint32_t sizes[SIZES_MAX + 1]; /* They end with 0. */
} part_t;

static const part_t parts[] = {
    {"rooms", growth_of_rooms, {1000, 10000, 100000}},
    {"players", growth_of_players, {1000, 5000, 15000}},
    {"silent", growth_of_silence, {2000}},
    {"accounts", growth_of_accounts, {1000, 100000}},
};

static char *only_part;

static const GOptionEntry options[] = {
    {"growth-of", 0, 0, G_OPTION_ARG_STRING, &only_part, "rooms, players, silent or accounts (all)",
     "PART"},
    G_OPTION_ENTRY_NULL,
};

static bool is_chosen(const part_t *part)
{
    return only_part == NULL || strcmp(only_part, part->name) == 0;
}

static bool check_options(GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (is_chosen(&parts[i])) {
            return true;
        }
    }
    return FAIL(error, "--growth-of must be rooms, players, silent or accounts");
}

static bool run_trial(const bench_t *bench, const part_t *part, uint32_t size, figures_t *figures,
                      GError **error)
{
    if (*bench->interrupted) {
        return FAIL(error, "interrupted");
    }
    venue_t venue;
    if (!bench_open_venue(bench, size, size, &venue, error)) {
        return false;
    }
    fprintf(stderr, "  %s: %u\n", part->name, size);
    const trial_t trial = {bench, &venue, part->name, size, figures};
    bool is_measured = part->measure(&trial, error);
    bench_close_venue(&venue, !is_measured);
    return is_measured;
}

static bool run_round(const bench_t *bench, G_GNUC_UNUSED int round, figures_t *figures,
                      GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const part_t *part = &parts[i];
        for (const uint32_t *size = part->sizes; is_chosen(part) && *size > 0; size++) {
            if (!run_trial(bench, part, *size, figures, error)) {
                return false;
            }
        }
    }
    return true;
}

static void describe(G_GNUC_UNUSED const bench_t *bench)
{
    printf("Growth: Warren alone, with more and more rooms, players and stored accounts.\n");
}

const workload_t workload_growth = {.name = "growth",
                                    .options = options,
                                    .check_options = check_options,
                                    .rounds_max = 1,
                                    .run_round = run_round,
                                    .describe = describe};
