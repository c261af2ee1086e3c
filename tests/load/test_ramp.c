#include "cli/load/ramp.h"

#include "tests/support/suite.h"

TestSuite(load_ramp, .timeout = TEST_TIMEOUT_S);

enum {
    STEPS_MAX = 20
};

static const ramp_sample_t quick = {.answers = 1, .p99_ms = 100};
static const ramp_sample_t slow = {.answers = 1, .p99_ms = 101};

/* Against a server that gives `beyond` with more than `capacity` players. */
static ramp_t finish(ramp_t ramp, uint32_t capacity, const ramp_sample_t *beyond)
{
    for (int steps = 0; ramp_next(&ramp) > 0; steps++) {
        cr_assert_lt(steps, STEPS_MAX);
        cr_assert_leq(ramp_next(&ramp), ramp.ceiling);
        cr_assert_eq(ramp_limit(&ramp), RAMP_LIMIT_UNKNOWN);
        ramp_record(&ramp, ramp_next(&ramp) <= capacity ? &quick : beyond);
    }
    return ramp;
}

static ramp_t search(uint32_t ceiling, uint32_t capacity, const ramp_sample_t *beyond)
{
    return finish((ramp_t){.ceiling = ceiling, .max_p99_ms = 100}, capacity, beyond);
}

Test(load_ramp, it_finds_the_capacity_from_a_guess_that_is_too_high_or_too_low)
{
    const ramp_t guessing = {.ceiling = 1000, .max_p99_ms = 100, .first = 300, .stride = 15};
    for (uint32_t capacity = 0; capacity <= 1000; capacity++) {
        ramp_t ramp = finish(guessing, capacity, &slow);
        cr_assert_leq(ramp.held, capacity);
        cr_assert_geq(ramp.held * (100 + RAMP_PRECISION_PERCENT), capacity * 100);
        cr_assert_eq(ramp_limit(&ramp), capacity < 1000 ? RAMP_LIMIT_SERVER : RAMP_LIMIT_CEILING);
    }
}

Test(load_ramp, a_right_guess_takes_two_steps)
{
    ramp_t ramp = {.ceiling = 1000, .max_p99_ms = 100, .first = 300, .stride = 15};
    ramp_record(&ramp, &quick);
    ramp_record(&ramp, &slow);
    cr_assert_eq(ramp_next(&ramp), 0);
    cr_assert_eq(ramp.held, 300);
}

Test(load_ramp, it_finds_any_capacity_to_within_its_precision)
{
    for (uint32_t capacity = 0; capacity < 50000; capacity += 1 + capacity / 50) {
        ramp_t ramp = search(50000, capacity, &slow);
        cr_assert_leq(ramp.held, capacity);
        cr_assert_geq(ramp.held * (100 + RAMP_PRECISION_PERCENT), capacity * 100);
        cr_assert_gt(ramp.failed, capacity);
        cr_assert_eq(ramp_limit(&ramp), RAMP_LIMIT_SERVER);
    }
}

Test(load_ramp, a_ceiling_that_holds_is_named_as_the_limit)
{
    static const uint32_t ceilings[] = {1, 2, 7, 100, 801, 50000};
    for (size_t i = 0; i < G_N_ELEMENTS(ceilings); i++) {
        ramp_t ramp = search(ceilings[i], UINT32_MAX, &slow);
        cr_assert_eq(ramp.held, ceilings[i]);
        cr_assert_eq(ramp_limit(&ramp), RAMP_LIMIT_CEILING);
    }
}

Test(load_ramp, a_failed_step_is_laid_at_the_right_door)
{
    static const struct {
        ramp_sample_t sample;
        ramp_step_t step;
        ramp_limit_t limit;
    } cases[] = {
        {{.answers = 9, .errors = 1, .p99_ms = 1}, RAMP_STEP_ERRORS, RAMP_LIMIT_SERVER},
        {{.answers = 0}, RAMP_STEP_EMPTY, RAMP_LIMIT_GENERATOR},
        {{.answers = 9, .p99_ms = 500, .generator_late_p99_ms = 20},
         RAMP_STEP_SLOW,
         RAMP_LIMIT_SERVER},
        {{.answers = 9, .p99_ms = 120, .generator_late_p99_ms = 20},
         RAMP_STEP_GENERATOR,
         RAMP_LIMIT_GENERATOR},
        {{.answers = 9, .p99_ms = 500, .generator_cpu_percent = 95},
         RAMP_STEP_GENERATOR,
         RAMP_LIMIT_GENERATOR},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ramp_t ramp = search(1000, 10, &cases[i].sample);
        cr_assert_eq(ramp.held, 10);
        cr_assert_eq(ramp.failure, cases[i].step, "case %zu", i);
        cr_assert_eq(ramp_limit(&ramp), cases[i].limit, "case %zu", i);
    }
}
