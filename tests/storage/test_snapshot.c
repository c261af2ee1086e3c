#include "storage/snapshot.h"
#include "tests/storage/draft.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

TestSuite(snapshot, .timeout = TEST_TIMEOUT_S);

static void commit_bulk(store_t *store, char letter)
{
    g_autoptr(GByteArray) rows = g_byte_array_new();
    g_autofree char *bulk = g_strnfill(1000000, letter);
    draft_thing(rows, (thing_t){.id = "quay#1", .template_id = bulk});
    draft_commit(rows, store, "room:quay");
}

static void save(const snapshot_t *snapshot, const char *path)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    ProtobufCBinaryData chunk;
    do {
        cr_assert(snapshot_read(snapshot, bytes->len, arena, &chunk, NULL));
        g_byte_array_append(bytes, chunk.data, (guint)chunk.len);
    } while (chunk.len > 0);
    cr_assert_eq(bytes->len, snapshot_size(snapshot));
    cr_assert(g_file_set_contents(path, (char *)bytes->data, bytes->len, NULL));
}

Test(snapshot, is_of_its_moment_though_commits_come_between_its_slices)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    const char *folder = scratch_path(scratch, "");
    g_autoptr(store_t) store = open_test_store(folder, 0);
    commit_bulk(store, 'a');
    snapshot_t *snapshot = snapshot_take(store, NULL);
    char letter = 'a';
    while (!snapshot_is_copied(snapshot)) {
        cr_assert_lt(letter, 'z');
        commit_bulk(store, ++letter);
        cr_assert(snapshot_copy_slice(snapshot, NULL));
    }
    cr_assert_gt(letter, 'c');
    g_autofree char *files = folder_fingerprint(folder);
    assert_lacks(files, ".new");

    const char *copy = scratch_path(scratch, "copy.db");
    save(snapshot, copy);
    snapshot_free(snapshot);
    cr_assert(snapshot_stamp(copy, "decaf", draft_roster("ad", 2), NULL));
    assert_query(copy, "PRAGMA integrity_check; SELECT substr(template, -3) FROM entities",
                 "ok\naaa\n");
    assert_query(copy, "SELECT cluster, lineage, batch, unstarted_backup FROM meta",
                 "decaf|" TEST_CLUSTER "|1|1\n");
    assert_query(copy, "SELECT shard FROM roster WHERE drained", "1\n");
}
