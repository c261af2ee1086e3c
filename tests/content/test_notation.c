#include "content/daytime.h"
#include "content/dice.h"
#include "tests/support/suite.h"

#include <glib.h>

TestSuite(notation, .timeout = TEST_TIMEOUT_S);

Test(notation, dice_range_from_their_lowest_throw_to_their_highest)
{
    static const struct {
        const char *text;
        uint32_t min;
        uint32_t max;
    } cases[] = {
        {"0", 0, 0},
        {"7", 7, 7},
        {"4-10", 4, 10},
        {"0 - 1", 0, 1},
        {"d8", 1, 8},
        {"2D6 + 1", 3, 13},
        {"1d4-2", 0, 2},
        {"1d4-9", 0, 0},
        {"0d6+5", 5, 5},
        {"1000d1000000", 1000, DICE_RESULT_MAX},
        {"0-1000000000", 0, DICE_RESULT_MAX},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        dice_t dice;
        cr_assert(dice_parse(cases[i].text, &dice), "%s", cases[i].text);
        cr_assert_eq(dice_min(dice), cases[i].min, "%s", cases[i].text);
        cr_assert_eq(dice_max(dice), cases[i].max, "%s", cases[i].text);
    }
    cr_assert_eq(dice_max(dice_of(NULL)), 0);
}

Test(notation, malformed_or_huge_dice_are_refused)
{
    static const char *const texts[] = {
        "",
        "d",
        "2d",
        "1d0",
        "-3",
        "10-4",
        "4-",
        "2d6+",
        "2d6+1x",
        "1.5",
        "1 2",
        "1001d1",
        "1000000001",
        "1d1000000000+1",
        "5-99999999999999999999999",
        "1d99999999999-99999999990",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        dice_t dice;
        cr_assert_not(dice_parse(texts[i], &dice), "%s", texts[i]);
    }
}

Test(notation, a_time_of_day_is_hours_and_minutes)
{
    cr_assert_eq(daytime_of("8:05"), 485);
    cr_assert_eq(daytime_of("23:59"), 1439);
    uint32_t minute = 1;
    cr_assert(daytime_parse("24:00", &minute));
    cr_assert_eq(minute, 0);
    static const char *const texts[] = {"", "8", "8:5", "8:60", "24:01", "008:00", "8:00pm", ":30"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        cr_assert_not(daytime_parse(texts[i], &minute), "%s", texts[i]);
    }
}

Test(notation, hours_include_their_start_but_not_their_end_and_may_pass_midnight)
{
    char *const hours[] = {"08:00-12:00", "22:00 - 02:00", "Always"};
    cr_assert(hours_contain(hours, 2, daytime_of("08:00")));
    cr_assert(hours_contain(hours, 2, daytime_of("23:00")));
    cr_assert(hours_contain(hours, 2, daytime_of("01:59")));
    cr_assert_not(hours_contain(hours, 2, daytime_of("12:00")));
    cr_assert_not(hours_contain(hours, 2, daytime_of("02:00")));
    cr_assert(hours_contain(hours, 3, daytime_of("02:00")));
    hours_t span;
    cr_assert_not(hours_parse("08:00", &span));
    cr_assert_not(hours_parse("08:00-12:00-13:00", &span));
}
