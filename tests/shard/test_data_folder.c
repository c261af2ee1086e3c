#include "shard/data_folder.h"
#include "tests/storage/draft.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/isle.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static scratch_t *scratch;
static world_t *world;
static const char *data;
static data_folder_t *folder;
static GByteArray *rows;

static void set_up(void)
{
    faulty_disk_install();
    scratch = scratch_new();
    world = world_load(scratch_write(scratch, "isle.yaml", ISLE), NULL);
    data = scratch_path(scratch, "data");
    rows = g_byte_array_new();
}

static void tear_down(void)
{
    g_byte_array_unref(rows);
    data_folder_close(folder);
    world_free(world);
    scratch_free(scratch);
}

TestSuite(data_folder, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void restart(uint32_t shards)
{
    data_folder_close(folder);
    g_autoptr(GError) error = NULL;
    folder = data_folder_open(data, world, shards, 1, &error);
    cr_assert_not_null(folder, "%s", error->message);
}

static void assert_refused(uint32_t shards, const char *cause)
{
    g_clear_pointer(&folder, data_folder_close);
    g_autoptr(GError) error = NULL;
    cr_assert_null(data_folder_open(data, world, shards, 1, &error));
    assert_contains(error->message, cause);
}

static uint32_t shard_of(const char *address)
{
    uint32_t shard = 0;
    cr_assert(directory_shard_of(folder->directory, address, &shard));
    return shard;
}

static void record_roster(const char *states)
{
    cr_assert(
        store_commit_with_roster(folder->stores->pdata[0], NULL, 0, draft_roster(states, 9), NULL));
}

Test(data_folder, begins_an_epoch_at_each_start)
{
    restart(2);
    restart(3);
    assert_query(scratch_path(scratch, "data/shard-1.db"), "SELECT epoch FROM meta", "2\n");
    assert_query(scratch_path(scratch, "data/shard-2.db"), "SELECT epoch FROM meta", "1\n");
}

Test(data_folder, neither_needs_a_drained_shard_nor_places_anything_on_it)
{
    restart(2);
    cr_assert_eq(shard_of("room:cave"), 1);
    record_roster("ad");
    g_clear_pointer(&folder, data_folder_close);
    const char *file = scratch_write(scratch, "data/shard-1.db", "Dear diary");

    restart(0);
    cr_assert_eq(folder->stores->len, 1);
    cr_assert_eq(shard_of("room:cave"), 0);
    cr_assert_not(directory_has_placements_on(folder->directory, 1));
    assert_refused(2, "not an SQLite database");

    cr_assert_eq(unlink(file), 0);
    restart(2);
    cr_assert(directory_is_active(folder->directory, 1));
    assert_refused(1, "--shards 2");
}

Test(data_folder, places_an_actor_by_its_highest_generation)
{
    restart(2);
    draft_residence(rows, 1, 1, false);
    draft_commit(rows, folder->stores->pdata[0], "room:hall");
    restart(0);
    cr_assert_eq(shard_of("room:hall"), 1);

    draft_residence(rows, 2, 0, false);
    draft_commit(rows, folder->stores->pdata[1], "room:hall");
    restart(0);
    cr_assert_eq(shard_of("room:hall"), 0);
}

Test(data_folder, is_refused_without_a_drained_shard_that_a_room_has_moved_to)
{
    restart(2);
    draft_residence(rows, 1, 1, false);
    draft_commit(rows, folder->stores->pdata[0], "room:hall");
    record_roster("ad");
    assert_refused(0, "has moved to shard 1; start it with --shards 2");
}

/* Returns false if the child finished first. */
static bool kill_and_start(uint64_t changes)
{
    g_autoptr(scratch_t) own = scratch_new();
    data = scratch_path(own, "data");
    pid_t child = fork();
    if (child == 0) {
        faulty_disk_kill_at(changes);
        data_folder_close(data_folder_open(data, world, 1, 1, NULL));
        _exit(data_folder_open(data, world, 2, 1, NULL) != NULL ? 0 : 1);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(status == 0 || WTERMSIG(status) == SIGKILL);
    restart(0);
    g_clear_pointer(&folder, data_folder_close);
    return status != 0;
}

Test(data_folder, starts_after_a_kill_at_any_write_of_creating_or_growing_it)
{
    uint64_t changes = 1;
    while (kill_and_start(changes)) {
        changes++;
    }
    cr_assert_gt(changes, 60);
}
