#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(login, .timeout = TEST_TIMEOUT_S);

static Warren__Code attempt(stage_t *stage, const char *line)
{
    puppet_t *puppet = puppet_open(stage, 0);
    puppet_do(puppet, "%s", line);
    return puppet->code;
}

Test(login, names_are_unique_whatever_their_case)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Ada");
    cr_assert_eq(attempt(stage, "create aDA other"), WARREN__CODE__NAME_TAKEN);
    cr_assert_str_eq(puppet_connect(stage, "ADA")->name, "Ada");
}

Test(login, one_of_two_who_create_a_name_at_once_gets_it)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *first = puppet_open(stage, 0);
    puppet_t *second = puppet_open(stage, 1);
    puppet_type(first, "create Ada one");
    puppet_type(second, "create ada two");
    puppet_await(first, 1);
    puppet_await(second, 1);
    cr_assert_eq(first->code, WARREN__CODE__OK);
    cr_assert_eq(second->code, WARREN__CODE__NAME_TAKEN);
    g_autoptr(audit_report_t) audit = stage_audit(stage);
    cr_assert_eq(audit->players, 1);
}

Test(login, refuses_bad_names_wrong_passwords_and_commands)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Ada");
    const char *const bad[] = {"create 9lives pw",
                               "create bot.1 pw",
                               "create <b> pw",
                               "create %s pw",
                               "create Zoë pw",
                               "connect bot.1 pw",
                               "create abcdefghijklmnopqrstuvwxy pw"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        cr_assert_eq(attempt(stage, bad[i]), WARREN__CODE__BAD_REQUEST, "%s", bad[i]);
    }
    cr_assert_eq(attempt(stage, "connect Ada PW"), WARREN__CODE__BAD_CREDENTIALS);
    cr_assert_eq(attempt(stage, "connect Bo pw"), WARREN__CODE__BAD_CREDENTIALS);
    cr_assert_eq(attempt(stage, "look"), WARREN__CODE__NOT_LOGGED_IN);
}

Test(login, asks_for_a_password_that_is_left_out)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_open(stage, 0);
    puppet_do(ada, "CREATE Ada");
    cr_assert_eq(ada->code, WARREN__CODE__PASSWORD_NEEDED);
    assert_contains(puppet_do(ada, "quit this sentence"), "The Hall\n");
    cr_assert_eq(attempt(stage, "connect Ada quit this sentence"), WARREN__CODE__OK);
}

Test(login, the_newest_wins_and_the_others_are_told)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *logins[] = {puppet_create(stage, "Ada"), puppet_open(stage, 0), puppet_open(stage, 1),
                          puppet_open(stage, 1)};
    for (size_t i = 1; i < G_N_ELEMENTS(logins); i++) {
        puppet_type(logins[i], "connect Ada pw");
    }
    stage_advance(stage, 5000);

    puppet_t *winner = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(logins); i++) {
        if (logins[i]->session == NULL) {
            assert_contains(puppet_read(logins[i]), "logged in from somewhere else");
        } else {
            cr_assert_null(winner);
            winner = logins[i];
        }
    }
    cr_assert(winner != NULL && winner != logins[0]);
    assert_contains(puppet_do(winner, "get ruby"), "You get");
    assert_contains(puppet_do(bo, "who"), "2 players online");
}

Test(login, an_older_one_that_was_never_told_cannot_act)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *older = puppet_create_at(stage, 1, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_EVICT, FATE_DROP);
    puppet_t *newer = puppet_connect(stage, "Ada");
    puppet_type(older, "get ruby");
    stage_advance(stage, 3000);
    stage_release(stage);
    stage_advance(stage, 3000);
    cr_assert_null(older->session);
    assert_lacks(puppet_do(newer, "i"), "ruby");
}

static fate_t keep_copies_of_logins(const Warren__Envelope *envelope, void *sent)
{
    bool is_admission = envelope->body_case == WARREN__ENVELOPE__BODY_LOGIN &&
                        envelope->login->step == WARREN__LOGIN__STEP__CONNECT;
    return is_admission && (*(int *)sent)++ == 0 ? FATE_HOLD : FATE_DELIVER;
}

Test(login, a_late_copy_of_an_old_one_does_not_undo_a_newer)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Ada");
    int sent = 0;
    stage_filter(stage, keep_copies_of_logins, &sent);
    puppet_connect(stage, "Ada");
    puppet_t *newest = puppet_connect(stage, "Ada");
    stage_release(stage);
    assert_contains(puppet_do(newest, "look"), "The Hall\n");
}

Test(login, a_creation_is_whole_or_absent_after_a_crash_at_any_step)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    bool is_acknowledged = false;
    for (int steps = 0; !is_acknowledged; steps += 2) {
        stage_settle(stage);
        puppet_t *puppet = puppet_open(stage, 0);
        puppet_type(puppet, "create p%d pw", steps);
        for (int i = 0; i < steps; i++) {
            if (!stage_step(stage)) {
                stage_advance(stage, 5);
            }
        }
        is_acknowledged = puppet->replies > 0;
        g_autoptr(audit_report_t) audit = stage_audit(stage);
        cr_assert_eq(audit->players, audit->accounts);

        puppet = puppet_open(stage, 0);
        const char *text = puppet_do(puppet, "connect p%d pw", steps);
        bool is_absent = !is_acknowledged && puppet->code == WARREN__CODE__BAD_CREDENTIALS;
        cr_assert(is_absent || strstr(text, "The Hall\n") != NULL, "%s", text);
    }
}

Test(login, attempts_are_limited_per_address)
{
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"limits.logins_per_minute=3", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_eq(attempt(stage, "connect Ada guess"), WARREN__CODE__BAD_CREDENTIALS);
    cr_assert_eq(attempt(stage, "connect Ada guess"), WARREN__CODE__BAD_CREDENTIALS);
    cr_assert_eq(attempt(stage, "connect Ada pw"), WARREN__CODE__RATE_LIMITED);
    cr_assert_eq(puppet_resume(ada)->code, WARREN__CODE__OK);
    stage_advance(stage, 20000);
    cr_assert_eq(attempt(stage, "connect Ada pw"), WARREN__CODE__OK);
}

Test(login, a_connection_that_never_logs_in_is_closed)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *lurker = puppet_open(stage, 0);
    stage_advance(stage, 119000);
    cr_assert_not_null(lurker->session);
    stage_advance(stage, 2000);
    cr_assert_null(lurker->session);
    cr_assert_not_null(ada->session);
}

Test(login, fails_clearly_when_a_shard_is_silent)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    stage_doom(stage, WARREN__ENVELOPE__BODY_LOGIN, FATE_DROP);
    cr_assert_eq(attempt(stage, "create Ada pw"), WARREN__CODE__UNAVAILABLE);
}
