#include "messages/codec.h"
#include "storage/ringer.h"
#include "tests/storage/draft.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define START_MS INT64_C(1800000000000)

static scratch_t *scratch;
static const char *path;
static store_t *store;
static ringer_t *ringer;
static arena_t *arena;
static GByteArray *rows;
static GPtrArray *rung; /* In the last turn. */

static void note_ring(G_GNUC_UNUSED void *context, const char *actor)
{
    g_ptr_array_add(rung, g_strdup(actor));
}

static void set_up(void)
{
    scratch = scratch_new_in_memory();
    path = scratch_path(scratch, "shard-0.db");
    store = open_test_store(scratch_path(scratch, ""), 0);
    ringer = ringer_new(store, note_ring, NULL);
    arena = arena_new();
    rows = g_byte_array_new();
    rung = g_ptr_array_new_with_free_func(g_free);
}

static void tear_down(void)
{
    g_ptr_array_unref(rung);
    g_byte_array_unref(rows);
    arena_free(arena);
    ringer_free(ringer);
    store_close(store);
    scratch_free(scratch);
}

TestSuite(stored_alarms, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void draft_alarm(int64_t at_ms)
{
    Warren__Rows alarm = WARREN__ROWS__INIT;
    alarm.has_alarm_at_ms = true;
    alarm.alarm_at_ms = at_ms;
    codec_pack(rows, &alarm.base);
}

static void commit(const char *actor)
{
    draft_commit(rows, store, actor);
    Warren__ActorWrite write = draft_write(actor, rows);
    ringer_note_commit(ringer, &write, 1);
}

static void set_alarm(const char *actor, int64_t at_ms)
{
    draft_alarm(at_ms);
    commit(actor);
}

static int64_t loaded_alarm(const char *actor)
{
    const Warren__Rows *loaded = store_load(store, actor, arena, NULL);
    return loaded->has_alarm_at_ms ? loaded->alarm_at_ms : -1;
}

static int64_t turn_at(int64_t now_ms)
{
    g_ptr_array_set_size(rung, 0);
    return ringer_turn(ringer, now_ms);
}

static bool has_rung(const char *actor)
{
    return g_ptr_array_find_with_equal_func(rung, actor, g_str_equal, NULL);
}

/* Rooms 1 to `count`, which are due `step_ms` apart. */
static void add_backlog(int count, int step_ms)
{
    g_autofree char *sql = g_strdup_printf(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
        " INSERT INTO actors (address, alarm_at_ms) SELECT 'room:' || i, i * %d FROM n",
        count, step_ms);
    operator_execute(path, sql);
}

Test(stored_alarms, one_is_kept_until_it_is_rewritten_cleared_or_purged)
{
    set_alarm("room:quay", 7);
    draft_tally(rows, "coin", 1, 0);
    commit("room:quay");
    cr_assert_eq(loaded_alarm("room:quay"), 7);

    draft_alarm(8);
    set_alarm("room:quay", INT64_MAX);
    cr_assert_eq(loaded_alarm("room:quay"), -1);
    assert_query(path, "SELECT count(alarm_at_ms) FROM actors", "0\n");

    set_alarm("room:quay", 9);
    draft_purge(rows);
    commit("room:quay");
    cr_assert_eq(loaded_alarm("room:quay"), -1);
}

Test(stored_alarms, one_travels_with_its_actor_and_is_silent_where_that_has_left)
{
    draft_residence(rows, 1, 1, false);
    set_alarm("room:quay", START_MS);
    cr_assert_eq(turn_at(START_MS), STORE_NO_ALARM);
    cr_assert_eq(rung->len, 0);

    g_autoptr(store_t) other = open_test_store(scratch_path(scratch, ""), 1);
    draft_moving_in(rows, store, "room:quay");
    draft_commit(rows, other, "room:quay");
    int64_t at_ms = 0;
    cr_assert(store_alarm_of(other, "room:quay", &at_ms, NULL));
    cr_assert_eq(at_ms, START_MS);
}

Test(stored_alarms, the_ringer_sleeps_until_the_next_and_repeats_it_until_it_is_rewritten)
{
    cr_assert_eq(turn_at(START_MS), STORE_NO_ALARM);
    int64_t due_ms = START_MS + 3600000;
    set_alarm("room:quay", due_ms);
    cr_assert_eq(turn_at(START_MS + RINGER_PAUSE_MS), due_ms);
    cr_assert_eq(rung->len, 0);
    cr_assert_eq(turn_at(due_ms), due_ms + RINGER_AGAIN_MS);
    cr_assert(has_rung("room:quay"));

    set_alarm("room:quay", due_ms);
    cr_assert_eq(turn_at(due_ms + RINGER_PAUSE_MS), due_ms + RINGER_AGAIN_MS);
    cr_assert_eq(rung->len, 0);
    turn_at(due_ms + RINGER_AGAIN_MS);
    cr_assert(has_rung("room:quay"));

    set_alarm("room:quay", INT64_MAX);
    cr_assert_eq(turn_at(due_ms + RINGER_AGAIN_MS + RINGER_PAUSE_MS), STORE_NO_ALARM);
    cr_assert_eq(rung->len, 0);
}

Test(stored_alarms, a_backlog_rings_earliest_first_at_a_steady_pace)
{
    enum {
        ROOMS = 10 * RINGER_OVERDUE_PER_ROUND
    };
    add_backlog(ROOMS, 1);
    int64_t now_ms = START_MS;
    for (int room = 1; room <= ROOMS; now_ms += RINGER_PAUSE_MS) {
        turn_at(now_ms);
        cr_assert_eq(rung->len, RINGER_OVERDUE_PER_ROUND);
        for (guint i = 0; i < rung->len; i++) {
            cr_assert_str_eq(rung->pdata[i], arena_printf(arena, "room:%d", room++));
            set_alarm(rung->pdata[i], INT64_MAX);
        }
        cr_assert_eq(turn_at(now_ms), now_ms + RINGER_PAUSE_MS);
        cr_assert_eq(rung->len, 0);
    }
    cr_assert_eq(turn_at(now_ms), STORE_NO_ALARM);
}

Test(stored_alarms, a_fresh_one_rings_on_time_behind_a_backlog_that_nobody_answers)
{
    add_backlog(100000, 0);
    int64_t due_ms = START_MS + 3000;
    set_alarm("room:pursuit", due_ms);
    guint rings = 0;
    int64_t now_ms = START_MS;
    while (now_ms < due_ms) {
        now_ms = turn_at(now_ms);
        rings += rung->len;
    }
    cr_assert_eq(rings, RINGER_UNANSWERED_MAX);
    cr_assert_eq(now_ms, due_ms);
    turn_at(now_ms);
    cr_assert(has_rung("room:pursuit"));
}

Test(stored_alarms, actors_that_never_answer_keep_no_other_from_its_turn)
{
    enum {
        ROOMS = 3 * RINGER_UNANSWERED_MAX
    };
    add_backlog(ROOMS, 0);
    g_autoptr(GHashTable) heard = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int64_t now_ms = START_MS; now_ms < START_MS + INT64_C(3) * RINGER_AGAIN_MS;) {
        now_ms = turn_at(now_ms);
        for (guint i = 0; i < rung->len; i++) {
            g_hash_table_add(heard, g_strdup(rung->pdata[i]));
        }
    }
    cr_assert_eq(g_hash_table_size(heard), ROOMS);
}

Test(stored_alarms, a_damaged_one_does_not_ring_and_is_named_at_a_load)
{
    set_alarm("room:quay", 7);
    operator_execute(path, "UPDATE actors SET alarm_at_ms = 'soon'");
    cr_assert_eq(turn_at(START_MS), STORE_NO_ALARM);
    g_autoptr(GError) error = NULL;
    cr_assert_null(store_load(store, "room:quay", arena, &error));
    assert_contains(error->message, "has a damaged alarm_at_ms");
}
