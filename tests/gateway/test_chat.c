#include "tests/support/play.h"
#include "tests/support/suite.h"

#define ROOMS                                                           \
    "zones: [{id: near, shard: 0}, {id: far, shard: 1}]\n"              \
    "rooms:\n"                                                          \
    "  - {id: hall, zone: near, exits: [{direction: out, to: cave}]}\n" \
    "  - {id: cave, zone: far, name: The Cave}\n"
#define WITH_CHANNELS(list) "world: {channels: [" list "]}\n" ROOMS
#define MARKET "{name: market, description: Wares., joined: false}"

TestSuite(chat, .timeout = TEST_TIMEOUT_S);

static const char *heard(puppet_t *listener)
{
    stage_settle(listener->stage);
    return puppet_read(listener);
}

/* Bo, on the second gateway and the other shard. */
static puppet_t *far_listener(stage_t *stage)
{
    puppet_t *bo = puppet_create_at(stage, 1, "Bo");
    assert_contains(play_ok(bo, "leave"), "The Cave");
    return bo;
}

Test(chat, a_world_with_no_channels_has_one_that_reaches_every_gateway)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_t *stranger = puppet_open(stage, 1);
    cr_assert_str_eq(play_ok(ada, "chat hello, 100%s"), "[chat] Ada: hello, 100%s\n");
    cr_assert_str_eq(heard(bo), "[chat] Ada: hello, 100%s\n");
    cr_assert_str_empty(heard(stranger));
    assert_contains(play_ok(ada, "help"), "chat channels channel join leave");
}

Test(chat, only_members_speak_and_hear_and_membership_survives_moves_and_crashes)
{
    g_autoptr(stage_t) stage = stage_new(WITH_CHANNELS(MARKET));
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "market fish", "Try 'join market'");
    play_refused(ada, "join nothing", "no such channel");
    play_ok(ada, "join Market");
    play_ok(ada, "leave chat");
    play_ok(ada, "market fish");
    cr_assert_str_empty(heard(bo));
    play_ok(ada, "out");

    stage_crash(stage, NULL);
    bo = puppet_connect(stage, "Bo");
    ada = puppet_connect(stage, "Ada");
    play_ok(bo, "join market");
    play_ok(bo, "chat unheard");
    play_ok(bo, "market crabs");
    cr_assert_str_eq(heard(ada), "[market] Bo: crabs\n");
    const char *list = play_ok(ada, "channels");
    assert_contains(list, "chat    (off)");
    assert_contains(list, "market  (on) Wares. Type: market TEXT");
}

Test(chat, a_reload_adds_and_removes_channels_for_those_online)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    json_decref(stage_reload(stage, WITH_CHANNELS("{name: news}")));
    play_ok(ada, "news extra");
    assert_contains(heard(bo), "[news] Ada: extra");
    play_ok(bo, "leave news");
    json_decref(stage_reload(stage, ROOMS));
    play_refused(ada, "news gone", "not a verb");
    assert_lacks(play_ok(bo, "channels"), "news");
}

Test(chat, a_channel_never_takes_the_place_of_a_verb_or_a_direction)
{
    g_autoptr(stage_t) stage = stage_new(WITH_CHANNELS("{name: say}, {name: out}"));
    puppet_t *ada = puppet_create(stage, "Ada");
    assert_contains(play_ok(ada, "say hi"), "You say");
    assert_contains(play_ok(ada, "channel say hi"), "[say] Ada: hi");
    assert_contains(play_ok(ada, "channels"), "Type: channel out TEXT");
    assert_contains(play_ok(ada, "out now"), "The Cave");
}

Test(chat, a_line_is_shown_once_though_every_envelope_is_doubled)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_CHAT_LINE, FATE_DOUBLE);
    cr_assert_str_eq(play_ok(ada, "chat one"), "[chat] Ada: one\n");
    play_ok(ada, "chat two");
    cr_assert_str_eq(heard(bo), "[chat] Ada: one\n[chat] Ada: two\n");
}

Test(chat, a_line_lost_on_its_way_from_the_room_is_sent_again)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_CHAT_LINE, FATE_DROP);
    puppet_type(ada, "chat again");
    cr_assert_str_empty(heard(bo));
    stage_release(stage);
    puppet_await(ada, ada->replies + 1);
    cr_assert_str_eq(heard(bo), "[chat] Ada: again\n");
}

Test(chat, a_line_resent_after_a_resume_is_not_heard_twice)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create_at(stage, 1, "Ada");
    play_ok(ada, "chat once");
    puppet_drop(ada);
    ada = puppet_resume(ada);
    ada->last_sent--;
    cr_assert_str_empty(play_ok(ada, "chat once"));
    cr_assert_str_eq(heard(bo), "[chat] Ada: once\n");
}

static fate_t silence_the_far_shard(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    const char *const near[] = {"room:hall", "store:0", "worker:0.0", "worker:0.1", NULL};
    bool is_needed =
        g_strv_contains(near, envelope->to) || g_str_has_prefix(envelope->to, "gateway:");
    return is_needed ? FATE_DELIVER : FATE_DROP;
}

Test(chat, a_line_needs_no_actor_but_the_speakers_room)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_filter(stage, silence_the_far_shard, NULL);
    play_ok(ada, "chat anyone?");
    assert_contains(heard(bo), "[chat] Ada: anyone?");
}

Test(chat, a_flood_is_refused_on_every_gateway_until_the_speaker_has_waited)
{
    g_autoptr(stage_t) stage =
        stage_new_with(ROOMS, (const char *[]){"limits.chat_per_minute=30", NULL});
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create_at(stage, 1, "Ada");
    for (int i = 0; i < 5; i++) {
        play_ok(ada, "chat spam");
    }
    play_refused(ada, "chat surplus", "too fast, so that line was not sent. Wait 2 s.");
    cr_assert_eq(ada->code, WARREN__CODE__RATE_LIMITED);
    ada = puppet_connect(stage, "Ada");
    play_refused(ada, "chat surplus", "too fast");
    assert_lacks(heard(bo), "surplus");
    play_wait(ada, 2000);
    play_ok(ada, "chat calm");
}

Test(chat, each_gateway_knows_how_many_play_on_all_of_them)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *bo = far_listener(stage);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_wait(ada, 1100);
    cr_assert_eq(switchboard_summary(stage_switchboard(stage, 0)).players, 2);
    puppet_drop(bo);
    play_wait(ada, 1100);
    cr_assert_eq(switchboard_summary(stage_switchboard(stage, 0)).players, 1);
}

Test(chat, colour_and_width_last_through_a_move_and_a_crash)
{
    g_autoptr(stage_t) stage = stage_new(ROOMS);
    puppet_t *ada = puppet_create(stage, "Ada");
    play_refused(ada, "width 3", "from 20 to 500");
    play_refused(ada, "colour mauve", "on|off|auto");
    cr_assert_null(session_preferences(ada->session));
    play_ok(ada, "color on");
    play_ok(ada, "out");
    assert_contains(play_ok(ada, "width 40"), "at 40 columns");
    stage_crash(stage, NULL);
    ada = puppet_connect(stage, "Ada");
    cr_assert(session_preferences(ada->session)->colour);
    cr_assert_eq(session_preferences(ada->session)->width, 40);
    play_ok(ada, "width auto");
    cr_assert_not(session_preferences(ada->session)->has_width);
}

Test(chat, a_channel_named_for_a_gateways_verb_is_listed_with_the_long_form)
{
    g_autoptr(stage_t) stage = stage_new(WITH_CHANNELS("{name: admin}, {name: password}"));
    const char *list = play_ok(puppet_create(stage, "Ada"), "channels");
    assert_contains(list, "channel admin TEXT");
    assert_contains(list, "channel password TEXT");
}
