#include "messages/address.h"
#include "tests/support/inspect.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

enum {
    PEBBLES = 255,
    SLEEPERS_KEPT = 16, /* By default, with that many pebbles each. */
    GRACE_MS = 5000,
    SWEPT_MS = GRACE_MS + 1000,
    KNOCK_GIVEN_UP_MS = 4000,
    LOAD_FORGOTTEN_MS = 120000,
};

#define INN(hall)                                                       \
    "world: {start: yard}\n"                                            \
    "zones: [{id: out, shard: 0}, {id: in, shard: 1}]\n"                \
    "rules: {players: {carries: [{item: pebble, quantity: 255}]}}\n"    \
    "items: [{id: pebble, name: a pebble}, {id: lamp, name: a lamp}]\n" \
    "rooms:\n"                                                          \
    "- {id: cellar, name: The Cellar, zone: in}\n"                      \
    "- {id: yard, name: The Yard, zone: out" hall "\n"

static const char WITH_HALL[] = INN(", exits: [{direction: north, to: hall}]}\n"
                                    "- {id: hall, name: The Hall, zone: in, floor: \"000\\n000\"}");
static const char WITHOUT_HALL[] = INN("}");

TestSuite(dormitories, .timeout = TEST_TIMEOUT_S);

static size_t count_sleepers(stage_t *stage)
{
    g_autoptr(json_t) hall = inspect_room(stage, "hall");
    return json_array_size(json_object_get(hall, "sleepers"));
}

static void put_to_bed(stage_t *stage, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("Guest%d", i);
        puppet_t *guest = puppet_create(stage, name);
        puppet_do(guest, "north");
        puppet_do(guest, "quit");
    }
}

/* Ada has slept longest in a hall that has one sleeper too many. */
static stage_t *crowd_ada_out(void)
{
    stage_t *stage = stage_new(WITH_HALL);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "north");
    puppet_do(ada, "walk 2 1");
    stage_advance(stage, SWEPT_MS);
    puppet_do(ada, "quit");
    put_to_bed(stage, SLEEPERS_KEPT);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT + 1);
    return stage;
}

static stage_t *send_ada_away(void)
{
    stage_t *stage = crowd_ada_out();
    stage_advance(stage, SWEPT_MS);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT);
    g_autofree char *id = dormitory_id_of("@ada");
    g_autoptr(json_t) dormitory = inspect_room(stage, id);
    cr_assert_eq(json_array_size(json_object_get(dormitory, "sleepers")), 1);
    return stage;
}

Test(dormitories, a_room_keeps_its_sleepers_up_to_the_limit)
{
    g_autoptr(stage_t) stage = stage_new(WITH_HALL);
    put_to_bed(stage, SLEEPERS_KEPT);
    stage_advance(stage, SWEPT_MS);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT);
}

Test(dormitories, a_room_that_starts_with_too_many_sheds_only_the_excess)
{
    g_autoptr(stage_t) stage = stage_new(WITH_HALL);
    put_to_bed(stage, 2 * SLEEPERS_KEPT);
    stage_crash(stage, NULL);
    cr_assert_eq(count_sleepers(stage), 2 * SLEEPERS_KEPT);
    stage_advance(stage, SWEPT_MS);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT);
    audit_report_free(stage_audit(stage));
}

Test(dormitories, a_sleeper_wakes_where_they_lay_with_all_that_they_had)
{
    g_autoptr(stage_t) stage = send_ada_away();
    audit_report_free(stage_audit(stage));
    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Hall");
    assert_contains(ada->read, "You are at 2,1");
    assert_lacks(ada->read, "where you slept");
    g_autoptr(json_t) report = inspect_entity(stage, "Ada");
    cr_assert_eq(json_array_size(json_object_get(report, "contents")), PEBBLES);
    audit_report_free(stage_audit(stage));
}

Test(dormitories, the_operator_reaches_a_sleeper_there)
{
    g_autoptr(stage_t) stage = send_ada_away();
    g_autoptr(json_t) report = inspect_entity(stage, "Ada");
    cr_assert_str_eq(json_string_value(json_object_get(report, "room")), "hall");
    json_decref(stage_admin(stage, "give Ada lamp"));
    json_decref(stage_admin(stage, "teleport Ada cellar"));
    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Cellar");
    assert_contains(puppet_do(ada, "inventory"), "a lamp");
}

Test(dormitories, status_does_not_count_them_as_rooms)
{
    g_autoptr(stage_t) stage = send_ada_away();
    g_autoptr(json_t) reply = stage_admin(stage, "status");
    cr_assert_eq(json_count(json_object_get(reply, "status"), "rooms"), 3);
    cr_assert_eq(json_count(json_object_get(reply, "status"), "rooms_loaded"), 2);
}

Test(dormitories, one_whose_room_has_gone_meanwhile_wakes_at_the_start)
{
    g_autoptr(stage_t) stage = send_ada_away();
    stage_crash(stage, WITHOUT_HALL);
    puppet_t *ada = puppet_connect(stage, "Ada");
    assert_contains(ada->read, "The Yard");
    assert_contains(ada->read, "The place where you slept is gone");
}

Test(dormitories, one_who_logs_in_while_the_room_knocks_stays)
{
    g_autoptr(stage_t) stage = crowd_ada_out();
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK_ANSWER, FATE_HOLD);
    stage_advance(stage, SWEPT_MS);
    puppet_t *ada = puppet_connect(stage, "Ada");
    stage_release(stage);
    cr_assert_str_eq(puppet_read(ada), "");
    assert_contains(puppet_do(ada, "look"), "The Hall");
}

Test(dormitories, nobody_is_sent_to_one_that_does_not_answer)
{
    g_autoptr(stage_t) stage = crowd_ada_out();
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK, FATE_DROP);
    stage_advance(stage, SWEPT_MS + KNOCK_GIVEN_UP_MS);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT + 1);
    stage_release(stage);
    stage_advance(stage, KNOCK_GIVEN_UP_MS);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT);
    audit_report_free(stage_audit(stage));
}

Test(dormitories, a_slow_answer_sends_no_more_than_the_excess)
{
    g_autoptr(stage_t) stage = crowd_ada_out();
    stage_doom(stage, WARREN__ENVELOPE__BODY_KNOCK_ANSWER, FATE_HOLD);
    stage_advance(stage, SWEPT_MS);
    stage_release(stage);
    cr_assert_eq(count_sleepers(stage), SLEEPERS_KEPT);
}

static const char HOSTEL[] = "rules: {rooms: {sleepers_kept: 2, sleepers_grace: 2s}}\n"
                             "rooms: [{id: hall}]";

static void check_in(stage_t *stage, const char *name)
{
    puppet_do(puppet_create(stage, name), "quit");
}

static bool is_in_the_hall(stage_t *stage, const char *id)
{
    g_autoptr(json_t) hall = inspect_room(stage, "hall");
    g_autofree char *sleepers = json_dumps(json_object_get(hall, "sleepers"), 0);
    return strstr(sleepers, id) != NULL;
}

Test(dormitories, newcomers_stay_for_the_grace_and_then_go_in_order)
{
    g_autoptr(stage_t) stage = stage_new(HOSTEL);
    check_in(stage, "Ada");
    check_in(stage, "Bo");
    check_in(stage, "Cy");
    stage_advance(stage, 1500);
    const char *const latecomers[] = {"Di", "Ed", "Flo", "Gus", "Hal"};
    for (size_t i = 0; i < G_N_ELEMENTS(latecomers); i++) {
        check_in(stage, latecomers[i]);
    }
    stage_advance(stage, 1500);
    cr_assert_eq(count_sleepers(stage), G_N_ELEMENTS(latecomers));
    check_in(stage, "Ivy");
    stage_advance(stage, 1500);
    cr_assert_eq(count_sleepers(stage), 2);
    cr_assert(is_in_the_hall(stage, "@hal"));
    cr_assert(is_in_the_hall(stage, "@ivy"));
}

Test(dormitories, a_drain_names_them_and_takes_their_sleepers_along)
{
    g_autoptr(stage_t) stage = send_ada_away();
    g_autofree char *id = dormitory_id_of("@ada");
    g_autoptr(json_t) dormitory = inspect_room(stage, id);
    g_autoptr(json_t) reply = stage_admin(stage, "drain %d", (int)json_count(dormitory, "shard"));
    g_autofree char *text = json_dumps(reply, 0);
    assert_contains(text, "dormitories");
    assert_contains(puppet_connect(stage, "Ada")->read, "You are at 2,1");
}

Test(dormitories, the_audit_does_not_count_them_as_rooms)
{
    g_autoptr(stage_t) stage = send_ada_away();
    g_autoptr(audit_report_t) report = stage_audit(stage);
    cr_assert_eq(report->rooms, 2);
    cr_assert_eq(report->players, SLEEPERS_KEPT + 1);
}

Test(dormitories, rebalance_spreads_zones_however_many_there_are)
{
    g_autoptr(stage_t) stage = stage_new("rules: {rooms: {sleepers_kept: 2, sleepers_grace: 2s}}\n"
                                         "zones: [{id: a, shard: 0}, {id: b, shard: 0}]\n"
                                         "rooms: [{id: hall, zone: a}, {id: shed, zone: b}]");
    for (int i = 0; i < 100; i++) {
        g_autofree char *name = g_strdup_printf("Guest%d", i);
        check_in(stage, name);
    }
    stage_advance(stage, LOAD_FORGOTTEN_MS);
    json_decref(stage_admin(stage, "rebalance"));
    g_autoptr(json_t) hall = inspect_room(stage, "hall");
    g_autoptr(json_t) shed = inspect_room(stage, "shed");
    cr_assert_neq(json_count(hall, "shard"), json_count(shed, "shard"));
}
