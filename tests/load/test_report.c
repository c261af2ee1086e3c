#include "cli/load/report.h"

#include "tests/support/suite.h"

TestSuite(load_report, .timeout = TEST_TIMEOUT_S);

static const swarm_plan_t plan = {.players = 1, .scenario = &scenarios[0], .rate = 1};

static tally_t *quiet_second(void)
{
    tally_t *tally = tally_new();
    tally->online = 1;
    tally->elapsed_us = G_USEC_PER_SEC;
    tally->cpu_us = G_USEC_PER_SEC / 2;
    return tally;
}

static void assert_warnings(const tally_t *tally, guint count, const char *part)
{
    g_auto(GStrv) warnings = report_warnings(&plan, tally);
    g_autofree char *all = g_strjoinv("\n", warnings);
    cr_assert_eq(g_strv_length(warnings), count, "%s", all);
    assert_contains(all, part);
}

Test(load_report, a_busy_or_late_generator_is_called_saturated)
{
    g_autoptr(tally_t) tally = quiet_second();
    assert_warnings(tally, 0, "");
    histogram_record(&tally->lateness, 50000);
    assert_warnings(tally, 1, "saturated");

    g_autoptr(tally_t) busy = quiet_second();
    busy->cpu_us = busy->elapsed_us;
    assert_warnings(busy, 1, "saturated");
}

Test(load_report, lines_that_were_not_heard_are_undelivered_unless_a_link_dropped)
{
    g_autoptr(tally_t) tally = quiet_second();
    g_autoptr(outlook_t) outlook = outlook_new("@bot.1");
    static char *const others[] = {"@bot.2", "@ada", "@bot.3", "@bot.4"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        Warren__Event event = {.body_case = WARREN__EVENT__BODY_ARRIVED,
                               .arrived = &(Warren__Passage){.player = others[i]}};
        outlook_apply(outlook, &event);
    }
    tally_speech(tally, outlook, NEWS_SPOKE);
    tally_speech(tally, outlook, NEWS_HEARD_BOT);
    cr_assert_eq(tally_undelivered(tally), 2);
    tally->disconnects = 1;
    cr_assert_eq(tally_undelivered(tally), 0);
}

Test(load_report, errors_are_grouped_and_cannot_steer_the_terminal)
{
    g_autoptr(tally_t) tally = quiet_second();
    tally_errors(tally, "busy", 1, "%s", "\033[2J%s\xff");
    tally_errors(tally, "busy", 2, "another");
    g_autofree char *text = report_text(&plan, tally);
    assert_contains(text, "errors     3\n  busy: 3 (first: \\033[2J%s\\377)\n");
}
