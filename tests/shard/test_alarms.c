#include "tests/storage/draft.h"
#include "tests/support/isle.h"
#include "tests/support/puppet.h"
#include "tests/support/suite.h"

#include <inttypes.h>

TestSuite(alarms, .timeout = TEST_TIMEOUT_S);

/* Sets an alarm for the addresses that `query` gives as `name`, and restarts. */
static void set_alarms(stage_t *stage, uint32_t shard, const char *query, int64_t after_ms)
{
    g_autofree char *path = store_path(stage_data_folder(stage), shard);
    g_autofree char *sql = g_strdup_printf(
        "REPLACE INTO actors (address, alarm_at_ms) SELECT name, %" PRId64 " FROM (%s)",
        stage_now_ms(stage) + after_ms, query);
    operator_execute(path, sql);
    stage_crash(stage, NULL);
}

typedef struct {
    unsigned alarms;
    unsigned loads;
    fate_t fate_of_alarms;
    fate_t fate_of_loads;
} seen_t;

static fate_t watch(const Warren__Envelope *envelope, void *context)
{
    seen_t *seen = context;
    if (envelope->body_case == WARREN__ENVELOPE__BODY_ALARM) {
        seen->alarms++;
        return seen->fate_of_alarms;
    }
    if (envelope->body_case == WARREN__ENVELOPE__BODY_LOAD &&
        g_str_has_prefix(envelope->load, "room:")) {
        seen->loads++;
        return seen->fate_of_loads;
    }
    return FATE_DELIVER;
}

Test(alarms, one_loads_its_room_on_time_and_the_room_soon_unloads)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    set_alarms(stage, 1, "SELECT 'room:cave' AS name", 20000);
    seen_t seen = {.fate_of_alarms = FATE_DOUBLE};
    stage_filter(stage, watch, &seen);
    stage_advance(stage, 19999);
    cr_assert_eq(seen.alarms + seen.loads, 0);
    stage_advance(stage, 1);
    cr_assert(seen.alarms == 1 && seen.loads == 1);
    stage_advance(stage, 500);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
}

Test(alarms, a_lost_one_rings_again)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    set_alarms(stage, 1, "SELECT 'room:cave' AS name", 0);
    seen_t seen = {.fate_of_alarms = FATE_DROP};
    stage_filter(stage, watch, &seen);
    stage_settle(stage);
    cr_assert(seen.alarms == 1 && seen.loads == 0);
    seen.fate_of_alarms = FATE_DELIVER;
    stage_advance(stage, 5000);
    cr_assert(seen.alarms == 2 && seen.loads == 1);
}

Test(alarms, a_room_that_a_player_wants_meanwhile_stays_loaded)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    set_alarms(stage, 1, "SELECT 'room:cave' AS name", 1000);
    puppet_t *ada = puppet_create(stage, "Ada");
    seen_t seen = {.fate_of_loads = FATE_HOLD};
    stage_filter(stage, watch, &seen);
    stage_advance(stage, 1000);
    cr_assert_eq(seen.loads, 1);
    puppet_type(ada, "down");
    stage_settle(stage);
    stage_release(stage);
    assert_contains(puppet_read(ada), "The Cave\n");
    puppet_do(ada, "up");
    stage_advance(stage, 30000);
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 2);
}

Test(alarms, a_backlog_of_rooms_that_cannot_finish_takes_bounded_memory_and_stops_no_player)
{
    g_autoptr(stage_t) stage = stage_new(ISLE);
    set_alarms(stage, 1,
               "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)"
               " SELECT 'room:old-' || i AS name FROM n",
               -3600000);
    seen_t seen = {.fate_of_loads = FATE_DROP};
    stage_filter(stage, watch, &seen);
    stage_advance(stage, 70000);
    cr_assert_gt(seen.alarms, 3000);
    cr_assert_eq(seen.loads, 2 * 1024);

    seen.fate_of_loads = FATE_DELIVER;
    assert_contains(puppet_do(puppet_create(stage, "Ada"), "down"), "The Cave\n");
}

Test(alarms, a_room_that_has_moved_and_restarted_cleans_itself_up_unvisited)
{
    static const char LYING[] = "SELECT count(*) > 0 FROM entities WHERE actor = 'room:yard'";
    g_autoptr(stage_t) stage = stage_new(ISLE);
    puppet_t *ada = puppet_create(stage, "Ada");
    puppet_do(ada, "east");
    puppet_do(ada, "west");
    puppet_do(ada, "quit");
    json_decref(stage_admin(stage, "move room yard 1"));
    stage_advance(stage, 5000);
    stage_crash(stage, NULL);
    g_autofree char *path = store_path(stage_data_folder(stage), 1);
    assert_query(path, LYING, "1\n");

    stage_skip(stage, INT64_C(2) * 3600000);
    stage_advance(stage, 1000);
    assert_query(path, LYING, "0\n");
    assert_query(path, "SELECT count(alarm_at_ms), (SELECT count(*) FROM mail) FROM actors",
                 "0|0\n");
    cr_assert_eq(stage_stat(stage, "workers", "rooms_loaded"), 0);
}
