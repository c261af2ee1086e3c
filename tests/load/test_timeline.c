#include "cli/load/timeline.h"

#include "tests/support/suite.h"

TestSuite(load_timeline, .timeout = TEST_TIMEOUT_S);

enum {
    START_US = 777,
    DAY_S = 24 * 60 * 60,
};

Test(load_timeline, a_day_fits_in_the_slots_and_keeps_its_counts_and_its_worst_moment)
{
    g_autoptr(timeline_t) timeline = timeline_new(START_US, G_USEC_PER_SEC, 10);
    for (int64_t second = 0; second < DAY_S; second++) {
        int64_t now_us = START_US + second * G_USEC_PER_SEC;
        timeline_set_players(timeline, now_us, second == 1000 ? 3 : 10);
        timeline_slot_t *slot = timeline_at(timeline, now_us);
        slot->actions++;
        histogram_record(&slot->latency, second == 1000 ? 9000 : 5);
    }
    cr_assert_leq(timeline_count(timeline), TIMELINE_SLOTS_MAX);
    cr_assert_geq(timeline_count(timeline), TIMELINE_SLOTS_MAX / 2);
    uint64_t actions = 0;
    for (uint32_t i = 0; i < timeline_count(timeline); i++) {
        const timeline_slot_t *slot = timeline_slot(timeline, i);
        bool is_worst = i == 1000 * G_USEC_PER_SEC / timeline_slot_us(timeline);
        cr_assert_eq(slot->players, is_worst ? 3 : 10);
        cr_assert_eq(slot->latency.max_us, is_worst ? 9000 : 5);
        cr_assert_eq(slot->latency.count, slot->actions);
        actions += slot->actions;
    }
    cr_assert_eq(actions, DAY_S);
}

Test(load_timeline, a_sliver_at_the_end_and_what_comes_later_join_the_last_slot)
{
    g_autoptr(timeline_t) timeline = timeline_new(START_US, 100, 1);
    timeline_at(timeline, START_US + 210)->errors++;
    timeline_end(timeline, START_US + 210);
    timeline_at(timeline, START_US + 9000)->errors++;
    cr_assert_eq(timeline_count(timeline), 2);
    cr_assert_eq(timeline_slot(timeline, 1)->errors, 2);
}
