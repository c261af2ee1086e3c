#include "cli/load/histogram.h"

#include "tests/support/suite.h"

TestSuite(load_histogram, .timeout = TEST_TIMEOUT_S);

Test(load_histogram, is_zero_when_empty)
{
    histogram_t histogram = {0};
    cr_assert_eq(histogram_percentile_ms(&histogram, 99), 0);
}

Test(load_histogram, never_understates_and_stays_within_its_precision)
{
    for (int64_t us = 1; us < G_TIME_SPAN_DAY; us += us / 7 + 1) {
        histogram_t histogram = {0};
        histogram_record(&histogram, us);
        histogram_record(&histogram, G_TIME_SPAN_DAY);
        double exact_ms = (double)us / 1000;
        cr_assert_geq(histogram_percentile_ms(&histogram, 50), exact_ms);
        cr_assert_leq(histogram_percentile_ms(&histogram, 50), exact_ms * 1.016);
    }
}

Test(load_histogram, p99_shows_slow_answers_once_they_pass_one_in_a_hundred)
{
    histogram_t histogram = {0};
    for (int i = 0; i < 99; i++) {
        histogram_record(&histogram, 100);
    }
    histogram_record(&histogram, 777000);
    cr_assert_eq(histogram_percentile_ms(&histogram, 99), 0.1);
    cr_assert_eq(histogram_percentile_ms(&histogram, 100), 777);

    histogram_record(&histogram, 777000);
    cr_assert_eq(histogram_percentile_ms(&histogram, 99), 777);
}

Test(load_histogram, takes_durations_beyond_either_end)
{
    histogram_t histogram = {0};
    histogram_record(&histogram, -5);
    histogram_record(&histogram, 1000 * G_TIME_SPAN_DAY);
    cr_assert_eq(histogram_percentile_ms(&histogram, 50), 0);
    cr_assert_eq(histogram_percentile_ms(&histogram, 99), G_TIME_SPAN_DAY);
}
