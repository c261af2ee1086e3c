#include "tests/moderation/court.h"

#define OK WARREN__CODE__OK
#define NOT_ALLOWED WARREN__CODE__NOT_ALLOWED

TestSuite(staff, .init = court_open, .fini = court_close, .timeout = TEST_TIMEOUT_S);

Test(staff, a_player_sees_nothing_of_admin_commands)
{
    assert_contains(court_order("ok", "staff"), "\"staff\":[]");
    assert_lacks(court_expect(court.ada, OK, "help"), "admin");
    court_expect(court.ada, WARREN__CODE__NOT_FOUND, "help admin");
    court_expect(court.ada, WARREN__CODE__UNKNOWN_VERB, "admin kick Bo");
    cr_assert_not_null(court.bo->session);
}

Test(staff, a_moderator_has_the_commands_of_that_role_and_no_more)
{
    court_order("ok", "role ada moderator");
    assert_contains(puppet_read(court.ada), "You are now a moderator.");
    assert_contains(court_expect(court.ada, OK, "help"), "admin COMMAND");
    const char *help = court_expect(court.ada, OK, "help admin");
    assert_contains(help, "kick PLAYER");
    assert_lacks(help, "give PLAYER");
    assert_contains(court_expect(court.ada, OK, "admin who"), "127.0.0.1");
    assert_contains(court_expect(court.ada, WARREN__CODE__BAD_REQUEST, "admin kick"),
                    "kick PLAYER");
    assert_lacks(court_expect(court.ada, WARREN__CODE__BAD_REQUEST, "admin frob"), "backup");
    court_expect(court.ada, NOT_ALLOWED, "admin give Ada ruby");
    court_expect(court.ada, NOT_ALLOWED, "admin role Bo moderator");
    court_expect(court.ada, NOT_ALLOWED, "admin role Ada admin");
    assert_contains(court_expect(court.ada, OK, "admin teleport Ada cave"), "Done.");
    court_expect(court.ada, OK, "admin kick Bo");
    cr_assert_null(court.bo->session);
}

Test(staff, nobody_acts_on_an_equal_or_a_superior)
{
    court_order("ok", "role Ada moderator");
    const char *const roles[] = {"moderator", "admin"};
    const char *const lines[] = {"admin kick Bo",  "admin mute @bo",  "admin ban BO 1h",
                                 "admin unban Bo", "admin unmute Bo", "admin teleport Bo pit"};
    for (size_t role = 0; role < G_N_ELEMENTS(roles); role++) {
        court_order("ok", "role Bo %s", roles[role]);
        for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
            assert_contains(court_expect(court.ada, NOT_ALLOWED, lines[i]), "those below you");
        }
    }
    court_expect(court.bo, OK, "admin mute Ada");
    court_expect(court.ada, NOT_ALLOWED, "admin unmute Ada");
    court_expect(court.ada, NOT_ALLOWED, "admin announce rude");
    court_expect(court.bo, NOT_ALLOWED, "admin role Ada admin");
    court_expect(court.bo, OK, "admin role Ada player");
}

Test(staff, an_address_is_no_way_round_rank)
{
    court_order("ok", "role Ada moderator");
    court_order("ok", "role Bo admin");
    puppet_t *cy = puppet_create(court.stage, "Cy");
    court_expect(court.ada, OK, "admin ban 0.0.0.0/0");
    cr_assert_null(cy->session);
    puppet_t *bo = puppet_connect(court.stage, "Bo");
    court_expect(bo, OK, "admin mute 127.0.0.1");
    court_expect(court.ada, NOT_ALLOWED, "say hello");
    court_expect(court.ada, NOT_ALLOWED, "admin unmute 127.0.0.1");
    court_expect(court.ada, NOT_ALLOWED, "admin mute 127.0.0.1 1s");
    court_expect(bo, OK, "admin unban 0.0.0.0/0");
}

Test(staff, what_touches_the_servers_files_is_not_for_the_game)
{
    court_order("ok", "role Ada admin");
    const char *const lines[] = {"admin backup copy", "admin reload", "admin reload running",
                                 "admin watch"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_contains(court_expect(court.ada, NOT_ALLOWED, lines[i]), "inside the game");
    }
    assert_lacks(court_expect(court.ada, OK, "admin"), "backup");
    assert_contains(court_order("ok", "log refused by ada"), "\"matches\":4");
}

static fate_t keep_gateways_ignorant(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return envelope->body_case == WARREN__ENVELOPE__BODY_ADMIN_REQUEST &&
                   g_str_has_prefix(envelope->to, "gateway:")
               ? FATE_DROP
               : FATE_DELIVER;
}

Test(staff, a_demotion_holds_even_if_the_gateway_has_not_heard)
{
    court_order("ok", "role Ada admin");
    stage_filter(court.stage, keep_gateways_ignorant, NULL);
    court_order("unavailable", "role Ada player");
    stage_release(court.stage);
    court_expect(court.ada, NOT_ALLOWED, "admin who");
    court_expect(court.ada, NOT_ALLOWED, "admin kick Bo");
}

Test(staff, a_request_resent_after_a_crash_is_not_applied_twice)
{
    court_order("ok", "role Ada admin");
    court_expect(court.ada, OK, "admin give Ada key");
    puppet_t before = *court.ada;
    g_autofree char *token = g_strdup(before.token);
    before.name = "Ada";
    before.token = token;
    stage_crash(court.stage, NULL);

    puppet_t *ada = puppet_resume(&before);
    cr_assert_eq(ada->last_handled, before.last_sent);
    ada->last_sent--;
    court_expect(ada, WARREN__CODE__ALREADY_HANDLED, "admin give Ada key");
    assert_contains(court_order("ok", "log about give"), "\"matches\":1");
    court_expect(ada, OK, "drop key");
    court_expect(ada, WARREN__CODE__NOT_FOUND, "drop key");
    court_expect(puppet_connect(court.stage, "Ada"), OK, "admin give Ada key");
}

Test(staff, doubled_envelopes_give_one_item_and_one_reply)
{
    court_order("ok", "role Ada admin");
    stage_doom(court.stage, WARREN__ENVELOPE__BODY_ADMIN_REQUEST, FATE_DOUBLE);
    court_expect(court.ada, OK, "admin give Bo key");
    court_expect(court.bo, OK, "drop key");
    court_expect(court.bo, WARREN__CODE__NOT_FOUND, "drop key");
}

Test(staff, roles_are_listed_and_survive_a_drain_and_a_crash)
{
    court_order("ok", "role bo moderator");
    court_order("ok", "role ada admin");
    court_order("not_found", "role Nobody admin");
    court_expect(court.ada, OK, "admin drain 1");
    audit_report_free(stage_audit(court.stage));
    assert_contains(court_order("ok", "staff"), "[{\"player\":\"Ada\",\"role\":\"admin\"},"
                                                "{\"player\":\"Bo\",\"role\":\"moderator\"}]");
    court_expect(puppet_connect(court.stage, "Bo"), OK, "admin bans");
}
