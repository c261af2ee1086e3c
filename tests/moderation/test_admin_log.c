#include "actors/world/annals.h"
#include "messages/address.h"
#include "tests/moderation/court.h"

#define DAY_MS (INT64_C(24) * 60 * 60 * 1000)

TestSuite(admin_log, .init = court_open, .fini = court_close, .timeout = TEST_TIMEOUT_S);

Test(admin_log, has_who_did_what_and_how_it_ended_but_no_reading)
{
    court_order("ok", "role Ada moderator");
    court_order("ok", "who");
    court_order("ok", "rebalance --dry-run");
    court_order("not_found", "kick Nobody");
    court_expect(court.ada, WARREN__CODE__OK, "admin bans");
    court_expect(court.ada, WARREN__CODE__NOT_ALLOWED, "admin flag room hall safe on");
    stage_advance(court.stage, 5000);
    court_expect(court.ada, WARREN__CODE__OK, "admin mute Bo 5m too loud");

    const char *log = court_order("ok", "log");
    assert_contains(log, "\"matches\":4");
    assert_contains(log, "\"tool\":\"bus\",\"command\":\"role Ada moderator\",\"outcome\":\"ok\"");
    assert_contains(log, "\"kick Nobody\",\"outcome\":\"not_found\",\"message\":\"Nobody has");
    assert_contains(log, "\"flag room hall safe on\",\"outcome\":\"not_allowed\"");
    assert_contains(log, "\"who\":\"Ada\",\"tool\":\"game\",\"command\":\"mute Bo 5m too loud\"");

    assert_contains(court_order("ok", "log by ada"), "\"matches\":2");
    assert_contains(court_order("ok", "log by game refused"), "\"matches\":1");
    assert_contains(court_order("ok", "log about BO"), "\"matches\":1");
    assert_contains(court_order("ok", "log since 2s"), "\"matches\":1");
    assert_lacks(court_order("ok", "log last 1"), "flag room");
    court_order("bad_request", "log since yesterday");
}

Test(admin_log, text_is_kept_as_one_short_clean_line)
{
    court_order("ok", "announce a\033[2Jb\nc\xff%%n%0900d", 0);
    const char *log = court_order("ok", "log");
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
    stage_filter(court.stage, lose_the_outcome, NULL);
    stage_begin_admin(court.stage, "give Bo ruby");
    stage_settle(court.stage);
    stage_crash(court.stage, NULL);
    assert_contains(court_order("ok", "log"), "\"command\":\"give Bo ruby 1\"}");
}

static fate_t cut_off_the_world(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return strcmp(envelope->to, ADDRESS_WORLD) == 0 ? FATE_DROP : FATE_DELIVER;
}

Test(admin_log, an_entry_waits_on_another_shard_while_the_world_actor_is_out_of_reach)
{
    stage_filter(court.stage, cut_off_the_world, NULL);
    court_order("ok", "kick Bo");
    stage_crash(court.stage, NULL);
    stage_release(court.stage);
    stage_advance(court.stage, 5000);
    const char *log = court_order("ok", "log");
    assert_contains(log, "\"matches\":1");
    assert_contains(log, "\"command\":\"kick Bo\",\"outcome\":\"ok\"");
}

Test(admin_log, a_command_goes_ahead_while_nothing_can_take_its_entry)
{
    stage_doom(court.stage, WARREN__ENVELOPE__BODY_LOG_ENTRY, FATE_DROP);
    court_order("ok", "kick Bo");
    stage_release(court.stage);
    stage_advance(court.stage, 1000);
    assert_contains(court_order("ok", "log"), "\"command\":\"kick Bo\",\"outcome\":\"ok\"");
}

Test(admin_log, old_entries_are_forgotten)
{
    court_order("ok", "announce first");
    stage_skip(court.stage, (ANNALS_KEPT_DAYS - 1) * DAY_MS);
    court_order("ok", "announce second");
    assert_contains(court_order("ok", "log"), "\"matches\":2");
    stage_skip(court.stage, DAY_MS);
    stage_settle(court.stage);
    stage_crash(court.stage, NULL);
    const char *log = court_order("ok", "log");
    assert_lacks(log, "first");
    assert_contains(log, "second");
}
