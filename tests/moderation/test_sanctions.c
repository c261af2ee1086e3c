#include "messages/networks.h"
#include "tests/moderation/assize.h"
#include "tests/storage/draft.h"
#include "tests/support/isle.h"

#define OK WARREN__CODE__OK
#define NOT_ALLOWED WARREN__CODE__NOT_ALLOWED

enum {
    MINUTE_MS = 60000
};

TestSuite(sanctions, .init = assize_open, .fini = assize_close, .timeout = TEST_TIMEOUT_S);

Test(sanctions, a_mute_acts_at_once_says_why_and_covers_every_kind_of_speech)
{
    assize_order("ok", "mute bo 10m spamming %%s");
    assert_contains(puppet_read(assize.bo),
                    "You are muted for 10 more minutes. Reason: spamming %s");
    const char *const lines[] = {"say rude",
                                 "'rude",
                                 "emote rude",
                                 "tell ada rude",
                                 "chat rude",
                                 "channel chat rude",
                                 "write note rude",
                                 "inscribe cup rude",
                                 "rename rude",
                                 "describe rude",
                                 "build hut rude",
                                 "outfit coat rude",
                                 "dress mannequin rude"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_contains(assize_expect(assize.bo, NOT_ALLOWED, lines[i]), "You are muted");
    }
    assert_lacks(puppet_read(assize.ada), "rude");
    assize_expect(assize.bo, OK, "get ruby");
    assize_expect(assize.ada, OK, "tell bo calm down");

    assize_order("ok", "unmute Bo");
    assert_contains(puppet_read(assize.bo), "no longer muted");
    assize_expect(assize.bo, OK, "say sorry");
    assize_order("not_found", "unmute Bo");
}

Test(sanctions, a_muted_player_can_point_a_scripts_verb_at_things_but_give_it_no_words)
{
    stage_write(assize.stage, "crier.lua",
                "verb { name = 'cry', usage = 'cry TEXT', help = 'Cry.',\n"
                "  run = function(player, text) room.emit('Hear: ' .. text) end }\n");
    g_autofree char *world =
        isle_with("  name: The Hall\n", "  name: The Hall\n  script: crier.lua\n");
    stage_crash(assize.stage, world);
    puppet_t *bo = puppet_connect(assize.stage, "Bo");
    assert_contains(assize_expect(bo, OK, "cry rude"), "Hear: rude");
    assize_order("ok", "mute Bo");
    assert_lacks(assize_expect(bo, NOT_ALLOWED, "cry rude"), "Hear");
    assize_expect(bo, NOT_ALLOWED, "cry rude anvil");
    assize_expect(bo, NOT_ALLOWED, "cry anvil ⓡⓤⓓⓔ");
    assize_expect(bo, NOT_ALLOWED, "cry anvil |2|_||)[-");
    assize_expect(bo, NOT_ALLOWED, "cry 00000000000001.anvil");
    assize_expect(bo, OK, "cry 1.anvil");
    assize_expect(bo, OK, "cry @bo");
    assize_expect(bo, OK, "cry anvil");
    assize_expect(bo, OK, "cry");
}

Test(sanctions, they_end_by_themselves_and_their_rows_go)
{
    assize_order("ok", "mute Ada 1m");
    assize_order("ok", "ban Bo 2m");
    stage_advance(assize.stage, MINUTE_MS - 1);
    assize_expect(assize.ada, NOT_ALLOWED, "say hello");
    stage_advance(assize.stage, 1);
    assize_expect(assize.ada, OK, "say hello");
    assert_contains(assize_order("ok", "mutes"), "\"count\":0");
    assert_contains(assize_knock("::1", "connect Bo pw")->read, "banned for 60 more seconds");

    stage_crash(assize.stage, NULL);
    stage_skip(assize.stage, MINUTE_MS);
    puppet_connect(assize.stage, "Bo");
    g_autofree char *file = g_build_filename(stage_data_folder(assize.stage), "shard-0.db", NULL);
    assert_query(file, "SELECT count(*) FROM sanctions", "0\n");
}

Test(sanctions, a_ban_disconnects_and_bars_both_the_password_and_the_token)
{
    assize_order("ok", "ban Bo forever cheating");
    cr_assert_null(assize.bo->session);
    assert_contains(puppet_read(assize.bo),
                    "You are banned until further notice. Reason: cheating");
    puppet_t *resumed = puppet_resume(assize.bo);
    cr_assert_eq(resumed->code, NOT_ALLOWED);
    cr_assert_null(resumed->session);
    assert_contains(assize_knock("10.0.0.1", "connect BO pw")->read, "Reason: cheating");
    assert_lacks(assize_knock("10.0.0.1", "connect Bo guess")->read, "cheating");

    assize_order("ok", "unban @bo");
    puppet_connect(assize.stage, "Bo");
}

Test(sanctions, a_ban_of_a_network_covers_its_addresses_in_every_spelling)
{
    puppet_t *inside = assize_knock("192.0.2.77", "create Cy pw");
    assize_order("ok", "ban ::ffff:192.0.2.99/121 1h");
    assize_order("ok", "ban 2001:DB8:0:1::5/64");
    assert_contains(assize_order("ok", "bans"), "\"192.0.2.0/25\"");
    assert_contains(puppet_read(inside), "Your address is banned for 60 more minutes.");
    cr_assert_null(inside->session);
    cr_assert_not_null(assize.bo->session);

    const char *const banned[] = {"192.0.2.0", "192.0.2.127", "::ffff:192.0.2.1",
                                  "2001:db8:0:1::9"};
    for (size_t i = 0; i < G_N_ELEMENTS(banned); i++) {
        cr_assert_eq(assize_knock(banned[i], "create Di pw")->code, NOT_ALLOWED, "%s", banned[i]);
        cr_assert_eq(assize_knock(banned[i], "connect Ada pw")->code, NOT_ALLOWED);
    }
    cr_assert_not_null(assize.ada->session);
    assize_order("not_found", "account Di");
    cr_assert_eq(assize_knock("192.0.2.128", "connect Cy pw")->code, OK);
    cr_assert_eq(assize_knock("2001:db8:0:2::9", "create Di pw")->code, OK);
    assert_contains(assize_order("ok", "account di"), "\"last_address\":\"2001:db8:0:2::9\"");

    assize_order("ok", "unban 192.0.2.1/25");
    cr_assert_eq(assize_knock("192.0.2.77", "connect Cy pw")->code, OK);
}

Test(sanctions, a_mute_of_an_address_holds_for_a_new_character)
{
    assize_order("ok", "mute 192.0.2.7");
    puppet_t *cy = assize_knock("192.0.2.7", "create Cy pw");
    assert_contains(cy->read, "Your address is muted");
    assize_expect(cy, NOT_ALLOWED, "say hello");
    assize_expect(assize.bo, OK, "say hello");
}

Test(sanctions, mistakes_are_refused_and_change_nothing)
{
    assert_contains(assize_order("bad_request", "ban Bo 10 minutes"), "needs a unit");
    assize_order("bad_request", "ban Bo 0s");
    assize_order("bad_request", "ban Bo -5m");
    assize_order("bad_request", "ban Bo 99999999999999999999d");
    assize_order("bad_request", "ban 10.0.0.0/33");
    assize_order("bad_request", "ban 10.0.0");
    assize_order("bad_request", "ban Bo 1h %0301d", 0);
    assize_order("not_found", "ban Nobody");
    assert_contains(assize_order("ok", "bans"), "\"count\":0");
}

Test(sanctions, they_survive_a_crash_and_a_drain)
{
    assize_order("ok", "ban Bo");
    assize_order("ok", "mute Ada 1d");
    assize_order("ok", "drain 0");
    audit_report_free(stage_audit(assize.stage));
    cr_assert_eq(assize_knock("::1", "connect Bo pw")->code, NOT_ALLOWED);
    assize_expect(puppet_connect(assize.stage, "Ada"), NOT_ALLOWED, "say hello");
    assert_contains(assize_order("ok", "log about bo"), "\"command\":\"ban Bo\"");
}

Test(sanctions, a_gateway_that_has_not_heard_them_admits_nobody)
{
    assize_order("ok", "ban 192.0.2.7");
    stage_crash(assize.stage, NULL);
    stage_doom(assize.stage, WARREN__ENVELOPE__BODY_SANCTION_BULLETIN, FATE_HOLD);
    puppet_t *banned = puppet_open_from(assize.stage, 0, "192.0.2.7");
    puppet_t *welcome = puppet_open(assize.stage, 0);
    puppet_type(banned, "create Cy pw");
    puppet_type(welcome, "connect Ada pw");
    stage_advance(assize.stage, 3000);
    cr_assert_eq(banned->replies + welcome->replies, 0);

    stage_release(assize.stage);
    cr_assert_eq(banned->code, NOT_ALLOWED);
    assert_contains(puppet_read(welcome), "The Hall");
}

Test(sanctions, a_gateway_that_misses_a_change_catches_up_by_itself)
{
    assize_lose_orders_to_gateways();
    assert_contains(assize_order("unavailable", "ban Bo"), "It is saved");
    cr_assert_null(assize.bo->session);
}

Test(sanctions, a_network_has_one_shortest_form)
{
    const char *const forms[][2] = {
        {"10.1.2.3/32", "10.1.2.3"},         {"10.1.2.3/0", "0.0.0.0/0"},
        {"10.1.255.3/17", "10.1.128.0/17"},  {"::ffff:a01:203", "10.1.2.3"},
        {"2001:0DB8::1/128", "2001:db8::1"}, {"ffff::1/0", "::/0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *shortest = network_shorten(forms[i][0], NULL);
        cr_assert_str_eq(shortest, forms[i][1]);
    }
}

Test(sanctions, the_audit_finds_one_of_an_account_that_is_gone)
{
    assize_order("ok", "ban Bo");
    stage_stop(assize.stage);
    for (int shard = 0; shard < STAGE_SHARDS; shard++) {
        g_autofree char *file =
            g_strdup_printf("%s/shard-%d.db", stage_data_folder(assize.stage), shard);
        operator_execute(file, "DELETE FROM accounts WHERE key = 'bo'");
    }
    const char *const folders[] = {stage_data_folder(assize.stage), NULL};
    g_autoptr(audit_report_t) report = audit_folders(folders, NULL);
    cr_assert(g_ptr_array_find_with_equal_func(
        report->problems, "bo is muted or banned, but has no account", g_str_equal, NULL));
}
