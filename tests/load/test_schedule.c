#include "cli/load/schedule.h"

#include "tests/support/suite.h"

enum {
    START_US = 5000000
};

TestSuite(load_schedule, .timeout = TEST_TIMEOUT_S);

Test(load_schedule, gives_no_turn_early)
{
    g_autoptr(schedule_t) schedule = schedule_new(10, 2, START_US, G_USEC_PER_SEC);
    turn_t turn;
    cr_assert_not(schedule_take(schedule, START_US - 1, &turn));
    cr_assert(schedule_take(schedule, START_US, &turn));
    cr_assert_not(schedule_take(schedule, START_US + 49999, &turn));
    cr_assert_eq(schedule_next_us(schedule), START_US + 50000);
}

Test(load_schedule, a_late_sender_still_gets_every_turn_with_its_intended_time)
{
    enum {
        PLAYERS = 50,
        PERIOD_US = 250000,
        GAP_US = PERIOD_US / PLAYERS,
        TURNS = 600
    };
    g_autoptr(schedule_t) schedule = schedule_new(PLAYERS, 4, START_US, 3 * G_TIME_SPAN_SECOND);
    cr_assert_eq(schedule_turns_left(schedule), TURNS);
    int64_t last_us[PLAYERS] = {0};
    turn_t turn;
    for (int i = 0; i < TURNS; i++) {
        cr_assert(schedule_take(schedule, G_TIME_SPAN_HOUR, &turn));
        cr_assert_eq(turn.intended_us, START_US + i * GAP_US);
        cr_assert_eq(last_us[turn.player], i < PLAYERS ? 0 : turn.intended_us - PERIOD_US);
        last_us[turn.player] = turn.intended_us;
    }
    cr_assert_not(schedule_take(schedule, G_TIME_SPAN_HOUR, &turn));
}

Test(load_schedule, does_not_drift_when_the_gap_is_not_whole)
{
    g_autoptr(schedule_t) schedule = schedule_new(3000, 100, 0, 2 * G_TIME_SPAN_SECOND);
    turn_t turn;
    int taken = 0;
    while (schedule_take(schedule, G_USEC_PER_SEC - 1, &turn)) {
        taken++;
    }
    cr_assert_eq(taken, 300000);
}

Test(load_schedule, has_a_turn_however_short_the_run)
{
    g_autoptr(schedule_t) schedule = schedule_new(1, 0.01, START_US, 1000);
    cr_assert_eq(schedule_turns_left(schedule), 1);
}
