#include "actors/world/annals.h"
#include "messages/address.h"
#include "tests/moderation/assize.h"

#define DAY_MS (INT64_C(24) * 60 * 60 * 1000)

TestSuite(admin_log, .init = assize_open, .fini = assize_close, .timeout = TEST_TIMEOUT_S);

Test(admin_log, has_who_did_what_and_how_it_ended_but_no_reading)
{
    assize_order("ok", "role Ada moderator");
    assize_order("ok", "who");
    assize_order("ok", "rebalance --dry-run");
    assize_order("not_found", "kick Nobody");
    assize_expect(assize.ada, WARREN__CODE__OK, "admin bans");
    assize_expect(assize.ada, WARREN__CODE__NOT_ALLOWED, "admin flag room hall safe on");
    stage_advance(assize.stage, 5000);
    assize_expect(assize.ada, WARREN__CODE__OK, "admin mute Bo 5m too loud");

    const char *log = assize_order("ok", "log");
    assert_contains(log, "\"matches\":4");
    assert_contains(log, "\"tool\":\"bus\",\"command\":\"role Ada moderator\",\"outcome\":\"ok\"");
    assert_contains(log, "\"kick Nobody\",\"outcome\":\"not_found\",\"message\":\"Nobody has");
    assert_contains(log, "\"flag room hall safe on\",\"outcome\":\"not_allowed\"");
    assert_contains(log, "\"who\":\"Ada\",\"tool\":\"game\",\"command\":\"mute Bo 5m too loud\"");

    assert_contains(assize_order("ok", "log by ada"), "\"matches\":2");
    assert_contains(assize_order("ok", "log by game refused"), "\"matches\":1");
    assert_contains(assize_order("ok", "log about BO"), "\"matches\":1");
    assert_contains(assize_order("ok", "log since 2s"), "\"matches\":1");
    assert_lacks(assize_order("ok", "log last 1"), "flag room");
    assize_order("bad_request", "log since yesterday");
}

Test(admin_log, text_is_kept_as_one_short_clean_line)
{
    assize_order("ok", "announce a\033[2Jb\nc\xff%%n%0900d", 0);
    const char *log = assize_order("ok", "log");
    assert_contains(log, "announce a[2Jb c\xef\xbf\xbd%n000");
    assert_contains(log, "0...\"");
}

static fate_t lose_the_outcome(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return envelope->body_case == WARREN__ENVELOPE__BODY_LOG_ENTRY &&
                   envelope->log_entry->has_outcome
               ? FATE_DROP
               : FATE_DELIVER;
}

Test(admin_log, an_action_cut_short_by_a_crash_is_there_with_no_outcome)
{
    stage_filter(assize.stage, lose_the_outcome, NULL);
    stage_begin_admin(assize.stage, "give Bo ruby");
    stage_settle(assize.stage);
    stage_crash(assize.stage, NULL);
    assert_contains(assize_order("ok", "log"), "\"command\":\"give Bo ruby 1\"}");
}

static fate_t cut_off_the_world(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return strcmp(envelope->to, ADDRESS_WORLD) == 0 ? FATE_DROP : FATE_DELIVER;
}

Test(admin_log, an_entry_waits_on_another_shard_while_the_world_actor_is_out_of_reach)
{
    stage_filter(assize.stage, cut_off_the_world, NULL);
    assize_order("ok", "kick Bo");
    stage_crash(assize.stage, NULL);
    stage_release(assize.stage);
    stage_advance(assize.stage, 5000);
    const char *log = assize_order("ok", "log");
    assert_contains(log, "\"matches\":1");
    assert_contains(log, "\"command\":\"kick Bo\",\"outcome\":\"ok\"");
}

Test(admin_log, a_command_goes_ahead_while_nothing_can_take_its_entry)
{
    stage_doom(assize.stage, WARREN__ENVELOPE__BODY_LOG_ENTRY, FATE_DROP);
    assize_order("ok", "kick Bo");
    stage_release(assize.stage);
    stage_advance(assize.stage, 1000);
    assert_contains(assize_order("ok", "log"), "\"command\":\"kick Bo\",\"outcome\":\"ok\"");
}

Test(admin_log, old_entries_are_forgotten)
{
    assize_order("ok", "announce first");
    stage_skip(assize.stage, (ANNALS_KEPT_DAYS - 1) * DAY_MS);
    assize_order("ok", "announce second");
    assert_contains(assize_order("ok", "log"), "\"matches\":2");
    stage_skip(assize.stage, DAY_MS);
    stage_settle(assize.stage);
    stage_crash(assize.stage, NULL);
    const char *log = assize_order("ok", "log");
    assert_lacks(log, "first");
    assert_contains(log, "second");
}
