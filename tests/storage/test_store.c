#include "tests/storage/draft.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

static const store_identity_t FIRST_OF_TWO = {.cluster = TEST_CLUSTER};

static scratch_t *scratch;
static const char *folder;
static const char *path;
static arena_t *arena;
static GByteArray *rows;

static void set_up(void)
{
    faulty_disk_install();
    scratch = scratch_new();
    folder = scratch_path(scratch, "");
    path = scratch_path(scratch, "shard-0.db");
    arena = arena_new();
    rows = g_byte_array_new();
}

static void tear_down(void)
{
    g_byte_array_unref(rows);
    arena_free(arena);
    scratch_free(scratch);
}

TestSuite(store, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void assert_refused_untouched(const store_identity_t *identity, const char *cause)
{
    g_autofree char *before = folder_fingerprint(folder);
    g_autoptr(GError) error = NULL;
    cr_assert_null(store_open(path, identity, &error));
    assert_contains(error->message, path);
    assert_contains(error->message, cause);
    g_autofree char *after = folder_fingerprint(folder);
    cr_assert_str_eq(after, before);
}

/* Leaves what the SQL did in the log, as a killed program would. */
static void execute_and_abandon(const char *sql)
{
    g_autoptr(sqlite3) db = NULL;
    cr_assert_eq(sqlite3_open(path, &db), SQLITE_OK);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    cr_assert(database_execute(db, sql, NULL));
}

static GStatBuf status_of(const char *name)
{
    GStatBuf status;
    cr_assert_eq(g_stat(scratch_path(scratch, name), &status), 0, "no %s", name);
    return status;
}

Test(store, makes_a_private_file_in_wal_mode_and_syncs_each_commit)
{
    umask(0);
    g_autoptr(store_t) store = open_test_store(folder, 0);
    cr_assert_eq(status_of("shard-0.db").st_mode & 0777, 0600);
    cr_assert_eq(status_of("shard-0.db-wal").st_mode & 0777, 0600);
    assert_query(path, "PRAGMA journal_mode; PRAGMA user_version", "wal\n1\n");

    for (int i = 0; i < 3; i++) {
        uint64_t syncs = faulty_disk_syncs(path);
        draft_commit(rows, store, "room:quay");
        cr_assert_gt(faulty_disk_syncs(path), syncs);
    }
}

Test(store, lives_in_a_folder_of_any_name)
{
    scratch_write(scratch, "file:50%3f a?mode=ro#b/note", "");
    const char *odd = scratch_path(scratch, "file:50%3f a?mode=ro#b");
    store_close(open_test_store(odd, 0));
    g_autoptr(store_t) store = open_test_store(odd, 0);
    draft_commit(rows, store, "room:quay");
}

Test(store, remembers_its_identity_epoch_and_roster)
{
    store_identity_t found;
    cr_assert(store_identify(path, arena, &found, NULL));
    cr_assert_null(found.cluster);

    const store_identity_t wanted = {.cluster = TEST_CLUSTER, .lineage = "first", .shard = 1};
    store_t *store = store_open(path, &wanted, NULL);
    operator_execute(path, "UPDATE meta SET unstarted_backup = 1");
    cr_assert(store_identify(path, arena, &found, NULL));
    cr_assert(found.is_unstarted_backup);
    cr_assert(store_begin_epoch(store, 7, draft_roster("aaaa", 1), NULL));
    cr_assert(store_commit_with_roster(store, NULL, 0, draft_roster("-ad", 2), NULL));
    cr_assert(store_commit(store, NULL, 0, NULL));
    cr_assert_eq(store_batch(store), 2);
    cr_assert(store_is_locked(path));
    store_close(store);
    cr_assert_not(store_is_locked(path));

    g_autofree char *before = folder_fingerprint(folder);
    cr_assert(store_identify(path, arena, &found, NULL));
    cr_assert_str_eq(found.cluster, TEST_CLUSTER);
    cr_assert_eq(found.shard, 1);
    cr_assert_str_eq(found.lineage, "first");
    cr_assert_eq(found.epoch, 7);
    cr_assert_eq(found.batch, 2);
    cr_assert_not(found.is_unstarted_backup);
    cr_assert_eq(found.roster->n_members, 2);
    cr_assert_eq(found.roster->members[1]->shard, 2);
    cr_assert_eq(found.roster->members[1]->version, 2);
    cr_assert(found.roster->members[1]->drained);
    g_autofree char *after = folder_fingerprint(folder);
    cr_assert_str_eq(after, before);
}

Test(store, refuses_garbage)
{
    scratch_write(scratch, "shard-0.db", "Dear diary");
    assert_refused_untouched(&FIRST_OF_TWO, "not an SQLite database");
}

Test(store, refuses_another_programs_database_in_any_journal_mode)
{
    operator_execute(path, "CREATE TABLE meta (note); PRAGMA user_version = 1");
    assert_refused_untouched(&FIRST_OF_TWO, "another program's");
    operator_execute(path, "PRAGMA journal_mode = WAL");
    assert_refused_untouched(&FIRST_OF_TWO, "another program's");
    execute_and_abandon("INSERT INTO meta VALUES (1)");
    assert_refused_untouched(&FIRST_OF_TWO, "another program's");
    cr_assert_eq(g_unlink(scratch_path(scratch, "shard-0.db-shm")), 0);
    assert_refused_untouched(&FIRST_OF_TWO, "another program's");
}

Test(store, refuses_a_newer_file_even_if_only_its_log_says_so)
{
    store_close(open_test_store(folder, 0));
    cr_assert_eq(g_unlink(scratch_path(scratch, "shard-0.db.lock")), 0);
    execute_and_abandon("PRAGMA user_version = 2");
    assert_refused_untouched(&FIRST_OF_TWO, "newer Warren");
    operator_execute(path, "PRAGMA wal_checkpoint");
    assert_refused_untouched(&FIRST_OF_TWO, "newer Warren");

    store_identity_t found;
    cr_assert_not(store_identify(path, arena, &found, NULL));
}

Test(store, refuses_the_file_of_another_shard_or_cluster)
{
    store_close(open_test_store(folder, 0));
    assert_refused_untouched(&(store_identity_t){.cluster = TEST_CLUSTER, .shard = 1},
                             "shard 0, not shard 1");
    assert_refused_untouched(&(store_identity_t){.cluster = "decaf"}, "another cluster");
}

Test(store, refuses_to_start_afresh_over_a_log_whose_file_has_gone)
{
    store_close(open_test_store(folder, 0));
    execute_and_abandon("UPDATE meta SET batch = 9");
    cr_assert_eq(g_unlink(path), 0);
    assert_refused_untouched(&FIRST_OF_TWO, "its -wal file is there");
}

Test(store, stays_locked_while_it_reopens_but_lets_an_operator_read)
{
    g_autoptr(store_t) store = open_test_store(folder, 0);
    faulty_disk_set(path, DISK_FULL);
    cr_assert_not(store_commit(store, NULL, 0, NULL));
    faulty_disk_set(path, DISK_HEALTHY);
    cr_assert(store_commit(store, NULL, 0, NULL));

    g_autoptr(GError) error = NULL;
    cr_assert_null(store_open(path, &FIRST_OF_TWO, &error));
    assert_contains(error->message, "in use");
    assert_query(path, "SELECT batch FROM meta", "1\n");

    g_clear_pointer(&store, store_close);
    store = open_test_store(folder, 0);
}

/* Creates the store and commits twice, telling `pipe_end` of each commit. */
static void live_until_killed(uint64_t changes, int pipe_end)
{
    faulty_disk_kill_at(changes);
    store_t *store = store_open(path, &FIRST_OF_TWO, NULL);
    bool ok = store != NULL;
    for (int i = 0; ok && i < 2; i++) {
        draft_thing(rows, (thing_t){.id = i == 0 ? "@ada" : "@bo"});
        Warren__ActorWrite change = draft_write("room:quay", rows);
        ok = store_commit(store, &change, 1, NULL) && write(pipe_end, "!", 1) == 1;
    }
    store_close(store);
    _exit(ok ? 0 : 1);
}

/* Returns false if the child finished first. */
static bool kill_and_reopen(uint64_t changes)
{
    g_autoptr(scratch_t) own = scratch_new();
    path = scratch_path(own, "shard-0.db");
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        live_until_killed(changes, ends[1]);
    }
    close(ends[1]);
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(status == 0 || WTERMSIG(status) == SIGKILL);
    char marks[2];
    ssize_t acknowledged = read(ends[0], marks, sizeof(marks));
    close(ends[0]);

    g_autoptr(store_t) store = open_test_store(scratch_path(own, ""), 0);
    cr_assert_geq(store_load(store, "room:quay", arena, NULL)->n_entities, (size_t)acknowledged);
    assert_query(path, "SELECT batch = (SELECT count(*) FROM entities) FROM meta", "1\n");
    return status != 0;
}

Test(store, opens_with_all_it_acknowledged_after_a_kill_at_any_write_from_creation_on)
{
    uint64_t changes = 1;
    while (kill_and_reopen(changes)) {
        changes++;
    }
    cr_assert_gt(changes, 30);
}

Test(store, leaves_no_file_if_the_disk_is_too_full_to_create_it)
{
    faulty_disk_set(folder, DISK_FULL);
    g_autoptr(GError) error = NULL;
    cr_assert_null(store_open(path, &FIRST_OF_TWO, &error));
    assert_contains(error->message, "disk is full");
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));

    faulty_disk_set(folder, DISK_HEALTHY);
    store_close(open_test_store(folder, 0));
}

Test(store, does_not_open_until_what_a_dead_process_left_is_synced)
{
    store_close(open_test_store(folder, 0));
    execute_and_abandon("PRAGMA synchronous = OFF; UPDATE meta SET batch = 9");
    faulty_disk_set(path, DISK_SYNC_FAILS);
    cr_assert_null(store_open(path, &FIRST_OF_TWO, NULL));

    faulty_disk_set(path, DISK_HEALTHY);
    store_close(open_test_store(folder, 0));
    assert_query(path, "SELECT batch FROM meta", "9\n");
}

Test(store, runs_each_missing_migration_in_a_transaction_of_its_own)
{
    g_autoptr(store_t) store = open_test_store(folder, 0);
    draft_thing(rows, (thing_t){.id = "@ada"});
    draft_commit(rows, store, "room:quay");
    g_clear_pointer(&store, store_close);

    const char *migrations[] = {
        SCHEMA_CURRENT.migrations[0],
        "UPDATE entities SET name = name || '2'",
        "UPDATE entities SET name = name || '3'; DROP TABLE no_such_table",
    };
    const store_options_t options = {&(schema_t){migrations, 3}, .log_pages_max = INT_MAX};
    g_autoptr(GError) error = NULL;
    cr_assert_null(store_open_with(path, &FIRST_OF_TWO, &options, &error));
    assert_contains(error->message, "migrating to version 3");
    assert_query(path, "PRAGMA user_version; SELECT name FROM entities", "2\nada2\n");

    migrations[2] = "UPDATE entities SET name = name || '3'";
    store = store_open_with(path, &FIRST_OF_TWO, &options, NULL);
    cr_assert_not_null(store);
    assert_query(path, "PRAGMA user_version; SELECT name FROM entities", "3\nada23\n");
}

Test(store, keeps_its_log_small)
{
    enum {
        MIB = 1024 * 1024,
        COMMITS = 48
    };
    g_autoptr(store_t) store = open_test_store(folder, 0);
    for (int i = 0; i < COMMITS; i++) {
        g_autofree char *bulk = g_strnfill(MIB / 2, (char)('a' + i));
        draft_thing(rows, (thing_t){.id = "quay#1", .template_id = bulk});
        draft_commit(rows, store, "room:quay");
    }
    cr_assert_lt(status_of("shard-0.db-wal").st_size, 18 * MIB);
}

Test(store, stops_committing_while_a_reader_holds_the_log_at_its_limit)
{
    const store_options_t options = {&SCHEMA_CURRENT, .log_pages_max = 5};
    g_autoptr(store_t) store = store_open_with(path, &FIRST_OF_TWO, &options, NULL);
    g_autoptr(sqlite3) reader = database_open(path, DATABASE_READ, NULL);
    cr_assert(database_execute(reader, "BEGIN; SELECT * FROM meta", NULL));
    for (int i = 0; i < options.log_pages_max; i++) {
        cr_assert(store_commit(store, NULL, 0, NULL));
    }
    g_autoptr(GError) error = NULL;
    cr_assert_not(store_commit(store, NULL, 0, &error));
    assert_contains(error->message, "log is at its limit");

    cr_assert(database_execute(reader, "COMMIT", NULL));
    cr_assert(store_commit(store, NULL, 0, NULL));
}
