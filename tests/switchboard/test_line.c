#include "messages/record.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(line, .timeout = TEST_TIMEOUT_S);

/* The command takes effect, but the link breaks before any word of it. */
static void lose_the_reply(puppet_t *puppet, const char *line)
{
    stage_doom(puppet->stage, WARREN__ENVELOPE__BODY_DELIVERY, FATE_DROP);
    puppet_type(puppet, "%s", line);
    stage_settle(puppet->stage);
    puppet_drop(puppet);
    stage_release(puppet->stage);
}

static const char *resend_last(puppet_t *puppet, const char *line)
{
    puppet->last_sent--;
    return puppet_do(puppet, "%s", line);
}

Test(line, a_request_resent_after_a_resume_is_applied_once)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    lose_the_reply(ada, "get 3 coins");
    ada = puppet_resume(ada);
    cr_assert_eq(ada->last_handled, ada->last_sent);
    resend_last(ada, "get 3 coins");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    assert_contains(puppet_do(ada, "i"), "(x3)");
}

Test(line, and_once_across_a_move_and_a_crash)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "down");
    lose_the_reply(ada, "up");
    stage_crash(stage, NULL);
    ada = puppet_resume(ada);
    resend_last(ada, "up");
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    assert_contains(puppet_do(ada, "look"), "The Hall\n");
}

Test(line, chat_is_not_repeated_by_a_resume_even_after_the_room_unloads)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    lose_the_reply(ada, "say once");
    stage_advance(stage, 120000);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
    cr_assert_str_empty(resend_last(puppet_resume(ada), "say once"));
}

Test(line, a_request_that_never_arrived_runs_after_the_resume)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_COMMAND, FATE_HOLD);
    puppet_type(ada, "get 3 coins");
    stage_settle(stage);
    puppet_drop(ada);
    ada = puppet_resume(ada);
    stage_release(stage);
    assert_contains(resend_last(ada, "get 3 coins"), "You get");
    assert_contains(puppet_do(ada, "i"), "(x3)");
}

Test(line, a_token_ends_with_quit_a_new_password_login_or_a_week)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *quitter = puppet_create(stage, "Ada");
    cr_assert_str_eq(puppet_do(quitter, "quit"), "Goodbye.\n");
    cr_assert_null(quitter->session);
    cr_assert_eq(puppet_resume(quitter)->code, WARREN__CODE__BAD_CREDENTIALS);

    puppet_t *replaced = puppet_connect(stage, "Ada");
    puppet_t *absent = puppet_connect(stage, "Ada");
    cr_assert_eq(puppet_resume(replaced)->code, WARREN__CODE__BAD_CREDENTIALS);
    cr_assert_not_null(absent->session);

    stage_skip(stage, INT64_C(6) * 24 * 3600 * 1000);
    cr_assert_eq(puppet_resume(absent)->code, WARREN__CODE__OK);
    stage_skip(stage, INT64_C(8) * 24 * 3600 * 1000);
    cr_assert_eq(puppet_resume(absent)->code, WARREN__CODE__BAD_CREDENTIALS);
}

Test(line, an_id_that_does_not_rise_is_refused_rather_than_acknowledged)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "get ruby");
    resend_last(ada, "get sack");
    cr_assert_eq(ada->code, WARREN__CODE__BAD_REQUEST);
}

Test(line, fast_input_is_slowed_and_none_is_dropped)
{
    enum {
        LINES = 25
    };
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"limits.commands_per_second=5", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_advance(stage, 1000);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < LINES; i++) {
        puppet_type(ada, "say %d", i);
        g_string_append_printf(expected, "You say, \"%d\"\n", i);
    }
    stage_advance(stage, 2000);
    cr_assert_eq(ada->replies, 1 + 5 + 2 * 5);
    cr_assert_str_eq(puppet_await(ada, 1 + LINES), expected->str);
}

static fate_t hold_deliveries_from_hall(const Warren__Envelope *envelope,
                                        G_GNUC_UNUSED void *context)
{
    bool is_delivery = envelope->body_case == WARREN__ENVELOPE__BODY_DELIVERY;
    return is_delivery && strcmp(envelope->from, "room:hall") == 0 ? FATE_HOLD : FATE_DELIVER;
}

Test(line, the_old_rooms_last_words_come_before_the_new_room)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_filter(stage, hold_deliveries_from_hall, NULL);
    puppet_type(bo, "say farewell");
    stage_settle(stage);
    puppet_type(ada, "down");
    stage_settle(stage);
    cr_assert_str_empty(puppet_read(ada));

    stage_release(stage);
    cr_assert(g_str_has_prefix(puppet_read(ada), "Bo says, \"farewell\"\nThe Cave\n"));
}

Test(line, a_lost_event_is_made_good_by_a_snapshot)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *bo = puppet_create(stage, "Bo");
    puppet_t *ada = puppet_create(stage, "Ada");
    lose_the_reply(bo, "get ruby");
    stage_advance(stage, 1000);
    assert_contains(puppet_read(ada), "Bo has left the game.\nThe Hall\n");
    assert_lacks(ada->read, "ruby");
}

Test(line, a_session_whose_goodbye_was_lost_does_not_keep_its_place)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "up");
    stage_doom(stage, WARREN__ENVELOPE__BODY_DETACH, FATE_DROP);
    puppet_drop(ada);
    stage_settle(stage);
    stage_release(stage);
    puppet_t *bo = puppet_create(stage, "Bo");
    assert_contains(puppet_do(bo, "up"), "full");
    stage_advance(stage, 20000);
    assert_contains(puppet_do(bo, "up"), "The Attic\n");
}

Test(line, a_line_past_the_limit_is_refused_and_the_next_one_runs)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    g_autofree char *speech = g_strnfill(REQUEST_TEXT_BYTES_MAX - strlen("say "), 'a');
    assert_contains(puppet_do(ada, "say %sa", speech), "the limit is 4096 bytes");
    assert_contains(puppet_do(ada, "say %s", speech), speech);
}

Test(line, quit_is_acknowledged_only_once_the_token_has_ended)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_LOGOUT, FATE_DROP);
    puppet_type(ada, "quit");
    stage_advance(stage, 2500);
    cr_assert_eq(ada->replies, 1);

    stage_release(stage);
    puppet_await(ada, 2);
    stage_crash(stage, NULL);
    cr_assert_eq(puppet_resume(ada)->code, WARREN__CODE__BAD_CREDENTIALS);
}

static fate_t count_detaches(const Warren__Envelope *envelope, void *count)
{
    *(int *)count += envelope->body_case == WARREN__ENVELOPE__BODY_DETACH;
    return FATE_DELIVER;
}

Test(line, a_crowd_that_leaves_at_once_costs_one_message_each)
{
    enum {
        CROWD = 50
    };
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        g_autofree char *name = g_strdup_printf("p%zu", i);
        crowd[i] = puppet_create(stage, name);
    }
    int detaches = 0;
    stage_filter(stage, count_detaches, &detaches);
    for (size_t i = 0; i < CROWD; i++) {
        puppet_drop(crowd[i]);
    }
    stage_settle(stage);
    cr_assert_eq(detaches, CROWD);
}

static fate_t keep_first_attach(const Warren__Envelope *envelope, void *copy)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_ATTACH && *(void **)copy == NULL) {
        *(void **)copy = record_copy(&envelope->base);
    }
    return FATE_DELIVER;
}

Test(line, a_late_attach_does_not_make_new_events_look_like_repeats)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create(stage, "Ada");
    Warren__Envelope *attach = NULL;
    stage_filter(stage, keep_first_attach, &attach);
    puppet_t *ada = puppet_connect(stage, "Ada");
    for (int i = 0; i < 20; i++) {
        puppet_do(ada, "say %d", i);
    }
    /* As when the room has taken her gateway for dead. */
    Warren__Envelope detach = *attach;
    detach.body_case = WARREN__ENVELOPE__BODY_DETACH;
    detach.detach = attach->attach->session;
    stage_inject_envelope(stage, &detach);
    stage_inject_envelope(stage, attach);
    record_free(attach);

    int64_t before_ms = stage_now_ms(stage);
    assert_contains(puppet_do(ada, "get ruby"), "You get a red ruby.");
    cr_assert_lt(stage_now_ms(stage) - before_ms, 1000);
}
