#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

TestSuite(activity, .timeout = TEST_TIMEOUT_S);

enum {
    SECOND_MS = 1000,
    FORGOTTEN_AFTER_S = 11,
};

/* A figure of a room's recent work, or 0 if the room is not listed. */
static json_int_t recent(stage_t *stage, const char *room, const char *figure)
{
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_ACTIVITY;
    request.activity = &nothing;
    stage_begin_request(stage, &request);
    g_autoptr(json_t) reply = stage_await_admin(stage);
    json_t *workers = NULL;
    cr_assert_eq(json_unpack(reply, "{s:{s:{s:o}}}", "status", "stats", "workers", &workers), 0);
    for (size_t i = 0; i < json_array_size(workers); i++) {
        json_t *rooms = NULL;
        cr_assert_eq(
            json_unpack(json_array_get(workers, i), "{s:{s:o}}", "recent", "rooms", &rooms), 0);
        for (size_t j = 0; j < json_array_size(rooms); j++) {
            const json_t *work = json_array_get(rooms, j);
            if (g_str_equal(json_string_value(json_object_get(work, "room")), room)) {
                return json_count(work, figure);
            }
        }
    }
    return 0;
}

Test(activity, counts_what_rooms_do_once_it_is_asked_for)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    cr_assert_eq(recent(stage, "hall", "messages"), 0);
    puppet_do(ada, "say one");
    puppet_do(ada, "say two");
    cr_assert_eq(recent(stage, "hall", "messages"), 2);
    cr_assert_eq(recent(stage, "hall", "players"), 1);
    cr_assert_gt(recent(stage, "hall", "longest_turn_ns"), 0);
    cr_assert_eq(recent(stage, "cave", "messages"), 0);
}

Test(activity, forgets_what_is_not_recent)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    recent(stage, "hall", "messages");
    puppet_do(ada, "say one");
    for (int i = 0; i < FORGOTTEN_AFTER_S; i++) {
        stage_skip(stage, SECOND_MS);
        recent(stage, "hall", "messages");
    }
    cr_assert_eq(recent(stage, "hall", "messages"), 0);

    puppet_do(ada, "say two");
    stage_skip(stage, (int64_t)FORGOTTEN_AFTER_S * SECOND_MS);
    cr_assert_eq(recent(stage, "hall", "messages"), 0);
}
