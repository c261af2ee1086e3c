#include "gateway/pace.h"
#include "tests/support/suite.h"

#include <glib.h>

enum {
    STEP_US = 1000
};

TestSuite(pace, .timeout = TEST_TIMEOUT_S);

/* Spends that share of the time on writing in one lane. */
static void work(pace_t *pace, lane_t lane, int percent, int64_t duration_us)
{
    for (int64_t left_us = duration_us; left_us > 0; left_us -= STEP_US) {
        pace_charge(pace, lane, STEP_US * percent / 100);
        pace_advance(pace, pace->now_us + STEP_US);
    }
}

static bool makes_nothing_wait(const pace_t *pace)
{
    return pace_read_interval_us(pace) == 0 && pace_hold_us(pace, LANE_PROMPT) == 0 &&
           pace_hold_us(pace, LANE_GROUP) == 0 && pace_hold_us(pace, LANE_CROWD) == 0;
}

Test(pace, chooses_the_lane_by_the_size_of_the_audience)
{
    cr_assert_eq(pace_lane_for(1), LANE_PROMPT);
    cr_assert_eq(pace_lane_for(2), LANE_GROUP);
    cr_assert_eq(pace_lane_for(PACE_CROWD_MIN - 1), LANE_GROUP);
    cr_assert_eq(pace_lane_for(PACE_CROWD_MIN), LANE_CROWD);
}

Test(pace, makes_nothing_wait_under_a_light_load)
{
    pace_t pace = {0};
    work(&pace, LANE_GROUP, 3, G_USEC_PER_SEC);
    cr_assert(makes_nothing_wait(&pace));
}

Test(pace, makes_nothing_wait_however_many_replies_are_written)
{
    pace_t pace = {0};
    work(&pace, LANE_PROMPT, 100, G_USEC_PER_SEC);
    cr_assert(makes_nothing_wait(&pace));
}

Test(pace, gathers_input_but_holds_no_output_under_a_moderate_load)
{
    pace_t pace = {0};
    work(&pace, LANE_GROUP, 40, G_USEC_PER_SEC);
    cr_assert_eq(pace_read_interval_us(&pace), PACE_READ_INTERVAL_US_MAX);
    cr_assert_eq(pace_hold_us(&pace, LANE_GROUP), 0);
}

Test(pace, holds_only_the_lane_that_overspends_and_only_up_to_the_limit)
{
    pace_t pace = {0};
    work(&pace, LANE_CROWD, 100, 10 * G_TIME_SPAN_SECOND);
    cr_assert_eq(pace_hold_us(&pace, LANE_CROWD), PACE_HOLD_US_MAX);
    cr_assert_eq(pace_hold_us(&pace, LANE_GROUP), 0);
    cr_assert_eq(pace_hold_us(&pace, LANE_PROMPT), 0);
}

Test(pace, settles_on_the_hold_that_brings_a_lane_within_its_allowance)
{
    const int64_t round_us = 5000; /* To write once to everybody. */
    pace_t pace = {0};
    for (int i = 0; i < 3000; i++) {
        int64_t period_us = MAX(pace_hold_us(&pace, LANE_CROWD), round_us);
        work(&pace, LANE_CROWD, (int)(100 * round_us / period_us), STEP_US);
    }
    cr_assert_geq(pace_hold_us(&pace, LANE_CROWD), 19000);
    cr_assert_leq(pace_hold_us(&pace, LANE_CROWD), 21000);
}

Test(pace, forgets_a_long_overload_within_a_second)
{
    pace_t pace = {0};
    work(&pace, LANE_CROWD, 100, 60 * G_TIME_SPAN_SECOND);
    work(&pace, LANE_GROUP, 100, G_USEC_PER_SEC);
    pace_advance(&pace, pace.now_us + G_USEC_PER_SEC);
    cr_assert(makes_nothing_wait(&pace));
}
