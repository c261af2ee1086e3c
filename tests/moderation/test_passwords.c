#include "tests/moderation/assize.h"
#include "tests/support/isle.h"

#define OK WARREN__CODE__OK
#define ASKED WARREN__CODE__PASSWORD_NEEDED
#define WRONG WARREN__CODE__BAD_CREDENTIALS

TestSuite(passwords, .init = assize_open, .fini = assize_close, .timeout = TEST_TIMEOUT_S);

Test(passwords, a_change_needs_the_old_one_and_survives_a_crash)
{
    assize_expect(assize.ada, WRONG, "password guess fresh");
    assize_expect(assize.ada, OK, "password pw fresh");
    stage_crash(assize.stage, NULL);
    cr_assert_eq(assize_knock("::1", "connect Ada pw")->code, WRONG);
    cr_assert_eq(assize_knock("::1", "connect Ada fresh")->code, OK);
}

Test(passwords, a_change_ends_the_old_token_and_gives_a_new_one)
{
    puppet_t thief = *assize.ada;
    g_autofree char *stolen = g_strdup(thief.token);
    thief.token = stolen;
    assize_expect(assize.ada, OK, "password pw fresh");
    cr_assert_eq(puppet_resume(&thief)->code, WRONG);
    assize_expect(assize.ada, OK, "look");
    cr_assert_eq(puppet_resume(assize.ada)->code, OK);
}

static fate_t forbid_commands(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    cr_assert_neq(envelope->body_case, WARREN__ENVELOPE__BODY_COMMAND);
    return envelope->body_case == WARREN__ENVELOPE__BODY_LOGIN ? FATE_HOLD : FATE_DELIVER;
}

Test(passwords, those_left_out_are_asked_for_and_never_reach_a_room)
{
    stage_filter(assize.stage, forbid_commands, NULL);
    assize_expect(assize.ada, ASKED, "password");
    assize_expect(assize.ada, ASKED, "pw");
    assize_expect(assize.ada, ASKED, "say two words");
    assize_expect(assize.ada, WARREN__CODE__BAD_REQUEST, "say two worms");

    assize_expect(assize.ada, ASKED, "password pw");
    assize_expect(assize.ada, ASKED, "say two words");
    puppet_type(assize.ada, "say two words");
    assize_order("ok", "teleport Ada cave");
    stage_advance(assize.stage, 3000);
    stage_release(assize.stage);
    assert_contains(puppet_read(assize.ada), "Your password is changed.");
    cr_assert_eq(assize_knock("::1", "connect Ada say two words")->code, OK);
}

Test(passwords, guesses_are_limited_for_the_account)
{
    for (int i = 0; i < 5; i++) {
        assize_expect(assize.ada, WRONG, "password guess fresh");
    }
    puppet_t *again = puppet_connect(assize.stage, "Ada");
    assize_expect(again, WARREN__CODE__RATE_LIMITED, "password pw fresh");
    assize_expect(assize.bo, OK, "password pw fresh");
    stage_advance(assize.stage, 60000);
    assize_expect(again, OK, "password pw fresh");
}

Test(passwords, a_reset_ends_the_login_and_its_password_is_shown_once)
{
    assize_order("ok", "reset password bo");
    g_autofree char *password = g_strdup(json_string_value(
        json_object_get(json_object_get(assize.reply, "new_password"), "password")));
    cr_assert_null(assize.bo->session);
    cr_assert_eq(puppet_resume(assize.bo)->code, WRONG);
    const char *log = assize_order("ok", "log");
    assert_contains(log, "\"command\":\"reset password bo\"");
    assert_lacks(log, password);

    stage_crash(assize.stage, NULL);
    cr_assert_eq(assize_knock("::1", "connect Bo pw")->code, WRONG);
    g_autofree char *login = g_strconcat("connect Bo ", password, NULL);
    puppet_t *bo = assize_knock("::1", login);
    cr_assert_eq(bo->code, OK);
    puppet_do(bo, "password %s mine", password);
    cr_assert_eq(bo->code, OK);
    cr_assert_eq(assize_knock("::1", login)->code, WRONG);
    assize_order("not_found", "reset password Nobody");
}

Test(passwords, a_refused_line_ends_the_prompt_so_the_next_is_a_command)
{
    g_autofree char *too_long = g_strnfill(REQUEST_TEXT_BYTES_MAX + 1, 'x');
    assize_expect(assize.ada, ASKED, "password pw");
    assize_expect(assize.ada, WARREN__CODE__BAD_REQUEST, too_long);
    assize_expect(assize.ada, OK, "look");

    puppet_t *newcomer = assize_knock("::1", "create Cy");
    assize_expect(newcomer, WARREN__CODE__BAD_REQUEST, too_long);
    assert_contains(assize_expect(newcomer, OK, "help"), "create NAME PASSWORD");
}

Test(passwords, no_script_can_offer_a_verb_that_would_start_a_change)
{
    stage_write(assize.stage, "guard.lua",
                "verb { name = 'password', usage = 'password WORD', help = 'Tell the guard.',\n"
                "  run = function() end }\n");
    g_autofree char *world =
        isle_with("  name: The Hall\n", "  name: The Hall\n  script: guard.lua\n");
    stage_crash(assize.stage, world);
    assert_lacks(assize_expect(puppet_connect(assize.stage, "Bo"), OK, "help"), "Tell the guard");
}
