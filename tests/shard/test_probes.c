#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(probes, .timeout = TEST_TIMEOUT_S);

static json_int_t figure(const json_t *reply, const char *key)
{
    return json_count(json_object_get(reply, "probe"), key);
}

static const char *message_of(const json_t *reply)
{
    return json_string_value(json_object_get(reply, "message"));
}

static fate_t count_hops(const Warren__Envelope *envelope, void *context)
{
    if (envelope->body_case == WARREN__ENVELOPE__BODY_PROBE &&
        g_str_has_prefix(envelope->from, "room:") && g_str_has_prefix(envelope->to, "room:")) {
        GHashTable *by_room = context;
        const char *room = g_intern_string(envelope->to);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(by_room, room));
        g_hash_table_insert(by_room, (char *)room, GUINT_TO_POINTER(count + 1));
    }
    return FATE_DELIVER;
}

Test(probes, make_the_hops_that_are_reported_through_every_room_unseen)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_read(ada);
    g_autoptr(GHashTable) by_room = g_hash_table_new(NULL, NULL);
    stage_filter(stage, count_hops, by_room);
    g_autoptr(json_t) reply = stage_admin(stage, "probe 2 1001");
    cr_assert_eq(figure(reply, "finished"), 2);
    cr_assert_eq(figure(reply, "lost"), 0);
    cr_assert_eq(figure(reply, "hops"), 2002);

    guint hops = 0;
    g_autoptr(GList) counts = g_hash_table_get_values(by_room);
    for (const GList *count = counts; count != NULL; count = count->next) {
        hops += GPOINTER_TO_UINT(count->data);
    }
    cr_assert_eq(hops, 2002);
    cr_assert_eq(g_hash_table_size(by_room), 5);
    cr_assert_str_empty(puppet_read(ada));
}

Test(probes, come_back_from_a_dead_end)
{
    g_autoptr(stage_t) stage = stage_new("world: {name: Drop, start: top}\n"
                                         "rooms:\n"
                                         "- {id: top, exits: [{direction: down, to: well}]}\n"
                                         "- {id: well}\n");
    g_autoptr(json_t) reply = stage_admin(stage, "probe 2 10");
    cr_assert_eq(figure(reply, "dead_ends"), 2);
    cr_assert_eq(figure(reply, "hops"), 1);
}

static fate_t drop_the_first(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    bool is_doomed = envelope->body_case == WARREN__ENVELOPE__BODY_PROBE &&
                     envelope->probe->number == 0 && envelope->probe->hops_left == 3;
    return is_doomed ? FATE_DROP : FATE_DELIVER;
}

Test(probes, one_that_is_lost_fails_the_command)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    stage_filter(stage, drop_the_first, NULL);
    g_autoptr(json_t) reply = stage_admin(stage, "probe 3 10");
    cr_assert_eq(figure(reply, "lost"), 1);
    cr_assert_eq(figure(reply, "finished"), 2);
    assert_contains(message_of(reply), "1 of 3 probes did not come back");
}

Test(probes, one_that_is_repeated_counts_once)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    stage_doom(stage, WARREN__ENVELOPE__BODY_PROBE, FATE_DOUBLE);
    g_autoptr(json_t) reply = stage_admin(stage, "probe 3 2");
    cr_assert_eq(figure(reply, "finished"), 3);
    cr_assert_eq(figure(reply, "hops"), 6);
}

Test(probes, are_recalled_when_the_time_is_up_and_hold_no_player_back)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_PROBE, FATE_HOLD);
    stage_begin_admin(stage, "probe 1 1000000");
    stage_advance(stage, 5000);
    assert_contains(puppet_do(ada, "east"), "The Yard");
    stage_release(stage);
    g_autoptr(json_t) reply = stage_await_admin(stage);
    cr_assert_eq(figure(reply, "recalled"), 1);
    cr_assert_eq(figure(reply, "hops"), 1000);
    cr_assert_eq(figure(reply, "hops_per_second"), 1000 * 1000 / figure(reply, "elapsed_ms"));
}

Test(probes, take_none_of_the_room_that_an_inbox_has_for_players)
{
    g_autoptr(stage_t) stage =
        stage_new_with(ISLE, (const char *const[]){"shard.inbox_messages=2", NULL});
    puppet_t *ada = puppet_create(stage, "Ada");
    stage_doom(stage, WARREN__ENVELOPE__BODY_PROBE, FATE_HOLD);
    stage_begin_admin(stage, "probe 100 2");
    stage_advance(stage, 100);
    puppet_type(ada, "look");
    stage_release(stage);
    g_autoptr(json_t) reply = stage_await_admin(stage);
    cr_assert_eq(ada->code, WARREN__CODE__OK);
    cr_assert_eq(figure(reply, "finished"), 100);
}

Test(probes, a_malformed_one_is_dropped_from_the_inbox_and_the_room_goes_on)
{
    static const char batch[] = "\n\x17\n\x09room:hall\x12\x06"
                                "desk:0\x82\x0f\1\xff";
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    const char *worker = directory_route(stage_directory(stage), "room:hall");
    stage_inject(stage, worker, (const uint8_t *)batch, sizeof(batch) - 1);
    assert_contains(puppet_do(ada, "look"), "The Hall");
}

Test(probes, past_the_limits_are_refused)
{
    static const char *const operands[] = {"0 1", "1 0", "10001 1", "1 1000001"};
    g_autoptr(stage_t) stage = stage_new(ISLE);
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++) {
        g_autoptr(json_t) reply = stage_admin(stage, "probe %s", operands[i]);
        assert_contains(message_of(reply), "1 to 10000 probes, of 1 to 1000000 hops");
    }
}
