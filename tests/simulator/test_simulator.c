#include "tests/simulator/simulate.h"
#include "tests/support/suite.h"

enum {
    SEEDS_PER_TEST = 50
};

#define SIM_COUNT_LABEL(name, label) label,

TestSuite(simulator, .timeout = TEST_TIMEOUT_S);

/* Also checks that the seeds cover everything, so that no fault or move silently stops happening.
 */
static void run_seeds(uint32_t first, const sim_count_t *covered, size_t kinds)
{
    static const char *const labels[] = {SIM_COUNTS(SIM_COUNT_LABEL)};
    uint64_t counts[COUNT_KINDS] = {0};
    for (uint32_t seed = first; seed < first + 2 * SEEDS_PER_TEST; seed += 2) {
        sim_result_t result = simulate(seed, NULL);
        cr_assert_str_empty(result.failure, "%s\nReplay it with: make simulate SEED=%u",
                            result.failure, seed);
        for (size_t i = 0; i < COUNT_KINDS; i++) {
            counts[i] += result.counts[i];
        }
    }
    for (size_t i = 0; i < kinds; i++) {
        cr_expect_gt(counts[covered[i]], 0, "these seeds have no %s", labels[covered[i]]);
    }
}

Test(simulator, living_rooms_keep_every_invariant)
{
    const sim_count_t covered[] = {SIM_COMMON_COUNTS(SIM_COUNT_NAME)
                                       SIM_LIVING_COUNTS(SIM_COUNT_NAME)};
    run_seeds(1, covered, G_N_ELEMENTS(covered));
}

Test(simulator, furnished_rooms_keep_every_invariant)
{
    const sim_count_t covered[] = {SIM_COMMON_COUNTS(SIM_COUNT_NAME) SIM_FURNISHED_COUNTS(
        SIM_COUNT_NAME) SIM_SCRIPTED_COUNTS(SIM_COUNT_NAME)};
    run_seeds(2, covered, G_N_ELEMENTS(covered));
}

/* In these, a room gets its first place on the shard while etcd is hearing of the drain. */
Test(simulator, a_drain_does_not_succeed_if_a_new_room_slips_in)
{
    const uint32_t seeds[] = {3218, 3351};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        sim_result_t result = simulate(seeds[i], NULL);
        cr_assert_str_empty(result.failure, "seed %u: %s", seeds[i], result.failure);
    }
}

static char *trace_of(uint32_t seed, uint64_t *fingerprint)
{
    char *text = NULL;
    size_t size = 0;
    FILE *trace = open_memstream(&text, &size);
    *fingerprint = simulate(seed, trace).fingerprint;
    fclose(trace);
    return text;
}

Test(simulator, a_seed_replays_exactly_with_or_without_its_trace)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        uint64_t traced = 0;
        g_autofree char *trace = trace_of(seed, &traced);
        assert_contains(trace, "the faults stop");
        cr_assert_eq(simulate(seed, NULL).fingerprint, traced);
        cr_assert_neq(simulate(seed + 100, NULL).fingerprint, traced);
    }
}
