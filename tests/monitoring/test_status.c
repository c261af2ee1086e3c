#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(status, .timeout = TEST_TIMEOUT_S);

static const json_t *shard_in(const json_t *reply, size_t index)
{
    return json_array_get(json_object_get(json_object_get(reply, "status"), "shards"), index);
}

static const char *text_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

Test(status, adds_up_shards_and_gateways)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_create_at(stage, 0, "Ada");
    puppet_create_at(stage, 1, "Cy");
    puppet_do(puppet_create_at(stage, 1, "Bo"), "down");
    puppet_open(stage, 0);
    g_autoptr(json_t) reply = stage_admin(stage, "status");
    const json_t *status = json_object_get(reply, "status");
    cr_assert_str_eq(text_in(status, "etcd"), "none");
    cr_assert_eq(json_count(status, "shards_up"), 2);
    cr_assert_eq(json_count(status, "gateways_up"), 2);
    cr_assert_eq(json_count(status, "rooms"), 5);
    cr_assert_eq(json_count(status, "players"), 3);
    cr_assert_eq(json_count(status, "connections"), 4);
    cr_assert_eq(json_count(shard_in(reply, 0), "rooms"), 3);
    cr_assert_eq(json_count(shard_in(reply, 0), "players"), 2);
    cr_assert_eq(json_count(shard_in(reply, 1), "players"), 1);
    cr_assert_eq(json_count(shard_in(reply, 1), "loaded"), 1);
    cr_assert_null(text_in(shard_in(reply, 1), "trouble"));
}

Test(status, shows_a_drained_shard_that_still_runs)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    json_decref(stage_admin(stage, "drain 1"));
    g_autoptr(json_t) reply = stage_admin(stage, "status");
    cr_assert_str_eq(text_in(shard_in(reply, 1), "state"), "drained");
    cr_assert(json_is_true(json_object_get(shard_in(reply, 1), "running")));
    cr_assert_eq(json_count(shard_in(reply, 1), "buckets"), 0);
    cr_assert_eq(json_count(shard_in(reply, 0), "rooms"), 5);
}

static fate_t mute_a_worker(const Warren__Envelope *envelope, G_GNUC_UNUSED void *context)
{
    return strcmp(envelope->from, "worker:1.0") == 0 ? FATE_DROP : FATE_DELIVER;
}

Test(status, succeeds_within_a_second_when_a_thread_is_stuck)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    stage_filter(stage, mute_a_worker, NULL);
    int64_t asked_at_ms = stage_now_ms(stage);
    g_autoptr(json_t) reply = stage_admin(stage, "status");
    cr_assert_leq(stage_now_ms(stage) - asked_at_ms, 1000);
    cr_assert_str_eq(text_in(reply, "code"), "ok");
    assert_contains(text_in(shard_in(reply, 1), "trouble"), "1 of its 3 threads did not answer");
}
