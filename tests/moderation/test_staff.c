#include "tests/moderation/assize.h"

#define OK WARREN__CODE__OK
#define NOT_ALLOWED WARREN__CODE__NOT_ALLOWED

TestSuite(staff, .init = assize_open, .fini = assize_close, .timeout = TEST_TIMEOUT_S);

Test(staff, a_player_sees_nothing_of_admin_commands)
{
    assert_contains(assize_order("ok", "staff"), "\"staff\":[]");
    assert_lacks(assize_expect(assize.ada, OK, "help"), "admin");
    assize_expect(assize.ada, WARREN__CODE__NOT_FOUND, "help admin");
    assize_expect(assize.ada, WARREN__CODE__UNKNOWN_VERB, "admin kick Bo");
    cr_assert_not_null(assize.bo->session);
}

Test(staff, a_moderator_has_the_commands_of_that_role_and_no_more)
{
    assize_order("ok", "role ada moderator");
    assert_contains(puppet_read(assize.ada), "You are now a moderator.");
    assert_contains(assize_expect(assize.ada, OK, "help"), "admin COMMAND");
    const char *help = assize_expect(assize.ada, OK, "help admin");
    assert_contains(help, "kick PLAYER");
    assert_lacks(help, "give PLAYER");
    assert_contains(assize_expect(assize.ada, OK, "admin who"), "127.0.0.1");
    assert_contains(assize_expect(assize.ada, WARREN__CODE__BAD_REQUEST, "admin kick"),
                    "kick PLAYER");
    assert_lacks(assize_expect(assize.ada, WARREN__CODE__BAD_REQUEST, "admin frob"), "backup");
    assize_expect(assize.ada, NOT_ALLOWED, "admin give Ada ruby");
    assize_expect(assize.ada, NOT_ALLOWED, "admin role Bo moderator");
    assize_expect(assize.ada, NOT_ALLOWED, "admin role Ada admin");
    assert_contains(assize_expect(assize.ada, OK, "admin teleport Ada cave"), "Done.");
    assize_expect(assize.ada, OK, "admin kick Bo");
    cr_assert_null(assize.bo->session);
}

Test(staff, nobody_acts_on_an_equal_or_a_superior)
{
    assize_order("ok", "role Ada moderator");
    const char *const roles[] = {"moderator", "admin"};
    const char *const lines[] = {"admin kick Bo",  "admin mute @bo",  "admin ban BO 1h",
                                 "admin unban Bo", "admin unmute Bo", "admin teleport Bo pit"};
    for (size_t role = 0; role < G_N_ELEMENTS(roles); role++) {
        assize_order("ok", "role Bo %s", roles[role]);
        for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
            assert_contains(assize_expect(assize.ada, NOT_ALLOWED, lines[i]), "those below you");
        }
    }
    assize_expect(assize.bo, OK, "admin mute Ada");
    assize_expect(assize.ada, NOT_ALLOWED, "admin unmute Ada");
    assize_expect(assize.ada, NOT_ALLOWED, "admin announce rude");
    assize_expect(assize.bo, NOT_ALLOWED, "admin role Ada admin");
    assize_expect(assize.bo, OK, "admin role Ada player");
}

Test(staff, an_address_is_no_way_round_rank)
{
    assize_order("ok", "role Ada moderator");
    assize_order("ok", "role Bo admin");
    puppet_t *cy = puppet_create(assize.stage, "Cy");
    assize_expect(assize.ada, OK, "admin ban 0.0.0.0/0");
    cr_assert_null(cy->session);
    puppet_t *bo = puppet_connect(assize.stage, "Bo");
    assize_expect(bo, OK, "admin mute 127.0.0.1");
    assize_expect(assize.ada, NOT_ALLOWED, "say hello");
    assize_expect(assize.ada, NOT_ALLOWED, "admin unmute 127.0.0.1");
    assize_expect(assize.ada, NOT_ALLOWED, "admin mute 127.0.0.1 1s");
    assize_expect(bo, OK, "admin unban 0.0.0.0/0");
}

Test(staff, what_touches_the_servers_files_is_not_for_the_game)
{
    assize_order("ok", "role Ada admin");
    const char *const lines[] = {"admin backup copy", "admin reload", "admin reload running",
                                 "admin watch"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_contains(assize_expect(assize.ada, NOT_ALLOWED, lines[i]), "inside the game");
    }
    assert_lacks(assize_expect(assize.ada, OK, "admin"), "backup");
    assert_contains(assize_order("ok", "log refused by ada"), "\"matches\":4");
}

Test(staff, a_demotion_holds_even_if_the_gateway_has_not_heard)
{
    assize_order("ok", "role Ada admin");
    assize_lose_orders_to_gateways();
    assize_order("unavailable", "role Ada player");
    stage_release(assize.stage);
    assize_expect(assize.ada, NOT_ALLOWED, "admin who");
    assize_expect(assize.ada, NOT_ALLOWED, "admin kick Bo");
}

Test(staff, a_request_resent_after_a_crash_is_not_applied_twice)
{
    assize_order("ok", "role Ada admin");
    assize_expect(assize.ada, OK, "admin give Ada key");
    puppet_t before = *assize.ada;
    g_autofree char *token = g_strdup(before.token);
    before.name = "Ada";
    before.token = token;
    stage_crash(assize.stage, NULL);

    puppet_t *ada = puppet_resume(&before);
    cr_assert_eq(ada->last_handled, before.last_sent);
    ada->last_sent--;
    assize_expect(ada, WARREN__CODE__ALREADY_HANDLED, "admin give Ada key");
    assert_contains(assize_order("ok", "log about give"), "\"matches\":1");
    assize_expect(ada, OK, "drop key");
    assize_expect(ada, WARREN__CODE__NOT_FOUND, "drop key");
    assize_expect(puppet_connect(assize.stage, "Ada"), OK, "admin give Ada key");
}

Test(staff, doubled_envelopes_give_one_item_and_one_reply)
{
    assize_order("ok", "role Ada admin");
    stage_doom(assize.stage, WARREN__ENVELOPE__BODY_ADMIN_REQUEST, FATE_DOUBLE);
    assize_expect(assize.ada, OK, "admin give Bo key");
    assize_expect(assize.bo, OK, "drop key");
    assize_expect(assize.bo, WARREN__CODE__NOT_FOUND, "drop key");
}

Test(staff, roles_are_listed_and_survive_a_drain_and_a_crash)
{
    assize_order("ok", "role bo moderator");
    assize_order("ok", "role ada admin");
    assize_order("not_found", "role Nobody admin");
    assize_expect(assize.ada, OK, "admin drain 1");
    audit_report_free(stage_audit(assize.stage));
    assert_contains(assize_order("ok", "staff"), "[{\"player\":\"Ada\",\"role\":\"admin\"},"
                                                 "{\"player\":\"Bo\",\"role\":\"moderator\"}]");
    assize_expect(puppet_connect(assize.stage, "Bo"), OK, "admin bans");
}

Test(staff, the_muted_can_still_moderate_but_give_no_reason)
{
    assize_order("ok", "role Ada moderator");
    assize_order("ok", "mute Ada");
    assert_contains(assize_expect(assize.ada, NOT_ALLOWED, "admin mute Bo 1s rude"), "are muted");
    assize_expect(assize.ada, NOT_ALLOWED, "admin ban Bo 1s rude");
    assert_lacks(puppet_read(assize.bo), "rude");
    assize_expect(assize.ada, OK, "admin mute Bo 1s");
}

Test(staff, nobody_lifts_or_replaces_what_a_superior_gave)
{
    assize_order("ok", "role Ada moderator");
    assize_order("ok", "role Bo admin");
    puppet_create(assize.stage, "Cy");
    assize_expect(assize.bo, OK, "admin mute Cy");
    assize_order("ok", "ban Cy");
    assert_contains(assize_expect(assize.ada, NOT_ALLOWED, "admin unmute Cy"), "above you");
    assize_expect(assize.ada, NOT_ALLOWED, "admin mute Cy 1s");
    assize_expect(assize.bo, NOT_ALLOWED, "admin unban Cy");
    assize_expect(assize.bo, NOT_ALLOWED, "admin ban Cy 1s");

    assize_expect(assize.bo, OK, "admin unmute Cy");
    assize_expect(assize.ada, OK, "admin mute Cy");
    assize_expect(assize.bo, OK, "admin unmute Cy");
    assize_order("ok", "unban Cy");
}
