#include "tests/storage/port.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <glib/gstdio.h>

TestSuite(audit_files, .init = port_open, .fini = port_close, .timeout = TEST_TIMEOUT_S);

static void copy_to(const char *copy_folder, const char *name)
{
    g_autofree char *source = g_build_filename(port.folder, name, NULL);
    g_autofree char *target = g_build_filename(copy_folder, name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    cr_assert_eq(g_mkdir_with_parents(copy_folder, 0700), 0);
    cr_assert(g_file_get_contents(source, &bytes, &size, NULL));
    cr_assert(g_file_set_contents(target, bytes, (gssize)size, NULL));
}

static void assert_clean_and_untouched(void)
{
    port_stop();
    g_autofree char *before = folder_fingerprint(port.folder);
    port_assert_audit(0, 0, NULL);
    cr_assert_eq(port.report->players, 2);
    g_autofree char *after = folder_fingerprint(port.folder);
    cr_assert_str_eq(after, before);
}

Test(audit_files, passes_a_sound_world_and_changes_nothing)
{
    assert_clean_and_untouched();
}

Test(audit_files, reads_the_logs_of_a_killed_world_and_leaves_them)
{
    static const char *const names[] = {"shard-0.db", "shard-0.db-wal", "shard-0.db-shm",
                                        "shard-1.db", "shard-1.db-wal", "shard-1.db-shm"};
    const char *killed = scratch_path(port.scratch, "killed");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        copy_to(killed, names[i]);
    }
    port.folder = killed;
    assert_clean_and_untouched();
}

Test(audit_files, reads_a_backup_which_then_serves)
{
    scratch_write(port.scratch, "backup/notes.txt", "");
    port.folder = scratch_path(port.scratch, "backup");
    for (uint32_t i = 0; i < 2; i++) {
        g_autofree char *sql = g_strdup_printf("VACUUM INTO '%s/shard-%u.db'", port.folder, i);
        operator_execute(port.paths[i], sql);
    }
    assert_clean_and_untouched();
    port.stores[0] = open_test_store(port.folder, 0);
    draft_commit(port.rows, port.stores[0], "room:quay");
}

Test(audit_files, finds_a_damaged_page)
{
    port_stop();
    g_autofree char *offset =
        operator_query(port.paths[0], "SELECT (rootpage - 1) * page_size FROM sqlite_schema,"
                                      " pragma_page_size WHERE name = 'entities_by_id'");
    int file = open(port.paths[0], O_WRONLY);
    cr_assert_eq(pwrite(file, "scribble", 8, g_ascii_strtoll(offset, NULL, 10)), 8);
    close(file);
    port_assert_audit(0, 0, "shard-0.db is damaged");
}

Test(audit_files, refuses_a_running_world)
{
    port_assert_refused((const char *[]){port.folder, NULL}, "in use by a running server");
}

Test(audit_files, refuses_what_is_not_one_whole_world)
{
    port_stop();
    const char *other = scratch_path(port.scratch, "other");
    const char *const both[] = {port.folder, other, NULL};
    port_assert_refused(both, "No such file or directory");
    scratch_write(port.scratch, "other/notes.txt", "");
    port_assert_refused(both, "has no shard files");
    copy_to(other, "shard-0.db");
    port_assert_refused(both, "shard 0 is there twice");
    port_assert_refused(&both[1], "shard 1 is missing");

    cr_assert_eq(g_unlink(port.paths[0]), 0);
    port_assert_refused((const char *[]){port.folder, NULL}, "shard 0 is missing");
    operator_execute(port.paths[1], "UPDATE meta SET cluster = 'decaf'");
    port_assert_refused(both, "different clusters");
    cr_assert_eq(g_rename(port.paths[1], port.paths[0]), 0);
    port_assert_refused(both, "shard-0.db: it holds shard 1");
    scratch_write(port.scratch, "data/shard-0.db", "Dear diary");
    port_assert_refused(both, "not a Warren shard");
    cr_assert_eq(truncate(port.paths[0], 0), 0);
    port_assert_refused(both, "the file is empty");
}

Test(audit_files, command_takes_a_world_spread_over_folders)
{
    port_stop();
    const char *other = scratch_path(port.scratch, "other");
    copy_to(other, "shard-1.db");
    cr_assert_eq(g_unlink(port.paths[1]), 0);

    g_autoptr(outcome_t) text = program_run("audit", "--data", port.folder, "--data", other);
    cr_assert_eq(text->status, 0, "%s", text->err);
    assert_contains(text->out, "ok: every player, creature and item is in exactly one place");

    g_autoptr(outcome_t) json = program_run("audit", "--data", port.folder, other, "--json");
    cr_assert_eq(json->status, 0, "%s", json->err);
    cr_assert_str_eq(
        json->out,
        "{\"ok\": true, \"shards\": 2, \"rooms\": 3, \"accounts\": 2, \"players\": 2, "
        "\"creatures\": 0, \"items\": 5, \"in_flight\": 0, \"created\": 7, \"destroyed\": 2, "
        "\"duplicated\": 0, \"lost\": 0, \"problem_count\": 0, \"problems\": []}\n");
}

Test(audit_files, command_says_why_it_cannot_run)
{
    g_autoptr(outcome_t) outcome = program_run("audit", "--data", port.folder, "--json");
    cr_assert_eq(outcome->status, 1);
    assert_contains(outcome->err, "stop the server first");
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert(json_is_false(json_object_get(json, "ok")));
}

Test(audit_files, command_lists_a_bounded_number_of_problems_as_harmless_text)
{
    for (int i = 0; i < AUDIT_PROBLEMS_LISTED_MAX + 7; i++) {
        g_autofree char *id = g_strdup_printf("@\x1b[2J\xff\n%%s\u202e\u00e9%d", i);
        draft_thing(port.rows, (thing_t){.id = id});
    }
    draft_commit(port.rows, port.stores[0], "room:inn");
    port_stop();

    g_autoptr(outcome_t) text = program_run("audit", "--data", port.folder);
    cr_assert_eq(text->status, 1);
    assert_contains(text->out, "@\\x1b[2J\\xff\\x0a%s\\xe2\\x80\\xae\u00e9"
                               "0 has no account");
    assert_contains(text->out, "and 7 more\n\nFAILED: 107 problems");

    g_autoptr(outcome_t) outcome = program_run("audit", "--data", port.folder, "--json");
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert_eq(outcome->status, 1);
    cr_assert_eq(json_count(json, "problem_count"), 107);
    cr_assert_eq(json_array_size(json_object_get(json, "problems")), AUDIT_PROBLEMS_LISTED_MAX);
}
