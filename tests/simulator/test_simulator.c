#include "tests/simulator/simulate.h"
#include "tests/support/suite.h"

enum {
    SEEDS_PER_TEST = 50
};

#define SIM_COUNT_LABEL(name, label) label,

TestSuite(simulator, .timeout = TEST_TIMEOUT_S);

/* Also checks that the seeds cover everything, so that no fault or move silently stops happening.
 */
static void run_seeds(uint32_t first)
{
    static const char *const labels[] = {SIM_COUNTS(SIM_COUNT_LABEL)};
    g_autoptr(world_t) world = simulate_world();
    uint64_t counts[COUNT_KINDS] = {0};
    for (uint32_t seed = first; seed < first + SEEDS_PER_TEST; seed++) {
        sim_result_t result = simulate(world, seed, NULL);
        cr_assert_str_empty(result.failure, "%s\nReplay it with: make simulate SEED=%u",
                            result.failure, seed);
        for (size_t i = 0; i < COUNT_KINDS; i++) {
            counts[i] += result.counts[i];
        }
    }
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        cr_assert_gt(counts[i], 0, "these seeds have no %s", labels[i]);
    }
}

Test(simulator, the_first_seeds_keep_every_invariant)
{
    run_seeds(1);
}

Test(simulator, so_do_the_next)
{
    run_seeds(1 + SEEDS_PER_TEST);
}

static char *trace_of(const world_t *world, uint32_t seed, uint64_t *fingerprint)
{
    char *text = NULL;
    size_t size = 0;
    FILE *trace = open_memstream(&text, &size);
    *fingerprint = simulate(world, seed, trace).fingerprint;
    fclose(trace);
    return text;
}

Test(simulator, a_seed_replays_exactly_with_or_without_its_trace)
{
    g_autoptr(world_t) world = simulate_world();
    for (uint32_t seed = 1; seed <= 3; seed++) {
        uint64_t traced = 0;
        g_autofree char *trace = trace_of(world, seed, &traced);
        assert_contains(trace, "the faults stop");
        cr_assert_eq(simulate(world, seed, NULL).fingerprint, traced);
        cr_assert_neq(simulate(world, seed + 100, NULL).fingerprint, traced);
    }
}
