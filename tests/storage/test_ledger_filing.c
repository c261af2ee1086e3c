#include "messages/codec.h"
#include "storage/ledger_writer.h"
#include "tests/storage/draft.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define PLACES "SELECT (SELECT count(*) FROM ledger_filed), (SELECT count(*) FROM ledger_recent)"
#define SPANS "SELECT actor, min(serial), max(serial), count(*) FROM ledger GROUP BY actor"

enum {
    HOUR_MS = 3600 * 1000
};

static scratch_t *scratch;
static const char *path;
static store_t *store;
static arena_t *arena;
static GByteArray *rows;
static Warren__LedgerConfig limits = WARREN__LEDGER_CONFIG__INIT;
static int64_t now_ms = HOUR_MS;
static uint64_t entries_made;

static void advance(int64_t by_ms)
{
    now_ms += by_ms;
    store_set_retention(store, &limits, now_ms);
}

static void commit_nothing(void)
{
    cr_assert(store_commit(store, NULL, 0, NULL));
}

static void set_up(void)
{
    faulty_disk_install();
    scratch = scratch_new();
    path = scratch_path(scratch, "shard-0.db");
    store = open_test_store(scratch_path(scratch, ""), 0);
    arena = arena_new();
    rows = g_byte_array_new();
    advance(0);
    commit_nothing();
}

static void tear_down(void)
{
    g_byte_array_unref(rows);
    arena_free(arena);
    store_close(store);
    scratch_free(scratch);
}

TestSuite(ledger_filing, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

/* All are of one item, which has been everywhere. */
static void draft_entries(int count)
{
    Warren__LedgerEntry entry = WARREN__LEDGER_ENTRY__INIT;
    entry.item = "quay#1";
    entry.happened_at_ms = now_ms;
    Warren__Rows change = WARREN__ROWS__INIT;
    change.entries = (Warren__LedgerEntry *[]){&entry};
    change.n_entries = 1;
    for (int i = 0; i < count; i++) {
        entry.number = ++entries_made;
        codec_pack(rows, &change.base);
    }
}

static void commit_entries(const char *actor, int count)
{
    draft_entries(count);
    draft_commit(rows, store, actor);
}

static void file_two_and_leave_three(void)
{
    advance(LEDGER_FILE_EVERY_MS);
    commit_entries("room:quay", 2);
    commit_entries("room:quay", 3);
    assert_query(path, PLACES, "2|3\n");
}

Test(ledger_filing, entries_wait_for_the_first_commit_after_the_interval)
{
    commit_entries("room:quay", 2);
    advance(LEDGER_FILE_EVERY_MS - 1);
    commit_entries("room:pier", 1);
    assert_query(path, PLACES, "0|3\n");
    advance(1);
    commit_nothing();
    assert_query(path, PLACES, "3|0\n");
}

Test(ledger_filing, a_clock_that_goes_back_does_not_stop_it)
{
    advance(-HOUR_MS);
    commit_entries("room:quay", 1);
    assert_query(path, PLACES, "1|0\n");
}

Test(ledger_filing, only_so_many_entries_wait)
{
    limits.room_entries_max = 100000;
    commit_entries("room:quay", LEDGER_RECENT_ENTRIES_MAX);
    assert_query(path, PLACES, "0|4096\n");
    commit_entries("room:pier", 1);
    assert_query(path, PLACES, "4097|0\n");
}

Test(ledger_filing, a_room_passes_its_limit_by_a_sixteenth_at_most)
{
    commit_entries("room:quay", 1000);
    commit_entries("room:quay", 62);
    assert_query(path, SPANS, "room:quay|1|1062|1062\n");
    commit_entries("room:quay", 1);
    assert_query(path, SPANS, "room:quay|126|1063|938\n");
}

Test(ledger_filing, a_full_shard_loses_the_oldest_of_all_its_rooms)
{
    limits.entries_max = 256;
    const char *const rooms[] = {"room:quay", "room:pier"};
    for (int i = 0; i < 256; i++) {
        advance(1);
        commit_entries(rooms[i % 2], 1);
    }
    advance(LEDGER_FILE_EVERY_MS);
    commit_nothing();
    commit_entries("room:inn", 2);
    cr_assert_not(store_needs_pruning(store, 0));
    commit_entries("room:inn", 1);
    assert_query(path, SPANS, "room:inn|1|3|3\nroom:pier|2|128|127\nroom:quay|3|128|126\n");
    assert_query(path, "SELECT ledger_entries FROM meta", "256\n");
}

Test(ledger_filing, readers_see_recent_and_filed_entries_alike)
{
    file_two_and_leave_three();
    cr_assert_eq(store_ledger_sizes(store, arena, NULL)->ledgers[0]->entries, 5);
    const Warren__LedgerExtract *history = store_history(store, "quay#1", 2, arena, NULL);
    cr_assert_eq(history->n_entries, 3);
    cr_assert_eq(history->entries[0]->number, 1);
    cr_assert_eq(history->entries[1]->number + history->entries[2]->number, 4 + 5);

    draft_residence(rows, 1, 1, false);
    draft_commit(rows, store, "room:quay");
    const Warren__Rows *parting = store_load(store, "room:quay", arena, NULL);
    cr_assert_eq(parting->n_entries, 5);
    for (size_t i = 0; i < parting->n_entries; i++) {
        cr_assert_eq(parting->entries[i]->number, i + 1);
    }
}

Test(ledger_filing, serials_go_on_from_the_recent_entries_after_a_restart)
{
    file_two_and_leave_three();
    store_close(store);
    store = open_test_store(scratch_path(scratch, ""), 0);
    advance(0);
    commit_entries("room:quay", 1);
    assert_query(path, SPANS, "room:quay|1|6|6\n");
    assert_query(path, "SELECT ledger_entries FROM meta", "6\n");
}

Test(ledger_filing, a_commit_that_fails_halfway_is_counted_once)
{
    file_two_and_leave_three();
    operator_execute(path, "CREATE TRIGGER jam BEFORE UPDATE OF batch ON meta"
                           " BEGIN SELECT raise(FAIL, 'jammed'); END");
    advance(LEDGER_FILE_EVERY_MS);
    draft_entries(1);
    Warren__ActorWrite write = draft_write("room:quay", rows);
    cr_assert_not(store_commit(store, &write, 1, NULL));
    operator_execute(path, "DROP TRIGGER jam");
    cr_assert(store_commit(store, &write, 1, NULL));
    assert_query(path, SPANS, "room:quay|1|6|6\n");
    assert_query(path, "SELECT ledger_entries FROM meta", "6\n");
}

/* Returns false if the filing needed fewer changes to the disk. */
static bool die_while_filing(uint64_t changes)
{
    commit_entries("room:quay", 2);
    advance(LEDGER_FILE_EVERY_MS);
    faulty_disk_die_at(path, changes);
    bool has_died = !store_commit(store, NULL, 0, NULL);
    store_close(store);
    faulty_disk_forget();
    store = open_test_store(scratch_path(scratch, ""), 0);
    advance(0);
    commit_nothing();
    return has_died;
}

Test(ledger_filing, a_death_at_any_write_of_a_filing_leaves_each_entry_once)
{
    uint64_t changes = 1;
    while (die_while_filing(changes)) {
        changes++;
    }
    cr_assert_gt(changes, 5);
    int made = (int)entries_made;
    assert_query(path, SPANS, arena_printf(arena, "room:quay|1|%d|%d\n", made, made));
    assert_query(path, "SELECT ledger_entries FROM meta", arena_printf(arena, "%d\n", made));
}

Test(ledger_filing, a_damaged_serial_does_not_stop_commits)
{
    file_two_and_leave_three();
    operator_execute(path, "UPDATE ledger_recent SET serial = 1 WHERE serial = 5");
    advance(LEDGER_FILE_EVERY_MS);
    commit_nothing();
    assert_query(path, PLACES, "4|0\n");
    assert_query(path, "SELECT ledger_entries FROM meta", "4\n");
}

Test(ledger_filing, a_purge_takes_the_recent_entries_of_its_room_alone)
{
    file_two_and_leave_three();
    commit_entries("room:pier", 1);
    draft_purge(rows);
    commit_entries("room:quay", 2);
    assert_query(path, SPANS, "room:pier|1|1|1\nroom:quay|1|2|2\n");
    assert_query(path, "SELECT ledger_entries FROM meta", "3\n");
}

Test(ledger_filing, recent_entries_expire_on_an_idle_shard)
{
    limits.keep_for_millis = HOUR_MS;
    commit_entries("room:quay", 1);
    advance(HOUR_MS);
    cr_assert_not(store_needs_pruning(store, 0));
    advance(1);
    cr_assert(store_needs_pruning(store, 0));
    commit_nothing();
    assert_query(path, PLACES, "0|0\n");
}
