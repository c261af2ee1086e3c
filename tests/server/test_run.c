/* `warren run` and `warren admin`, as real processes. */
#include "messages/key.h"
#include "tests/server/fixture.h"
#include "tests/support/isle.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(run, .timeout = TEST_TIMEOUT_S, .init = fixture_set_up, .fini = fixture_tear_down);

#define run_once(...)                                                                            \
    program_run("run", world, "--data", data, "--telnet", "127.0.0.1:0", "--web", "127.0.0.1:0", \
                __VA_ARGS__)

static void leave_ada_in_the_cave(const char *shards, const char *workers)
{
    g_autoptr(server_t) server =
        server_start(world, data, "--shards", shards, "--workers", workers);
    g_autoptr(telnet_client_t) ada = telnet_client_create(server->telnet_port, "Ada");
    telnet_client_command(ada, "get ruby");
    telnet_client_command(ada, "down");
    server_stop(server);
    assert_contains(telnet_client_await_close(ada), "The server is shutting down.");
}

static void assert_ada_is_in_the_cave(const server_t *server)
{
    g_autoptr(telnet_client_t) ada = telnet_client_connect(server->telnet_port, "Ada");
    assert_contains(telnet_client_text(ada), "\r\nThe Cave\r\n");
    assert_contains(telnet_client_command(ada, "inventory"), "a red ruby");
    assert_lacks(telnet_client_command(ada, "up"), "ruby");
}

Test(run, more_shards_and_other_workers_keep_everything)
{
    leave_ada_in_the_cave("1", "3");
    g_autoptr(server_t) server = server_start(world, data, "--shards", "5", "--workers", "2");
    assert_ada_is_in_the_cave(server);
    g_autoptr(json_t) cave = server_admin(server, "state", "room", "cave");
    cr_assert_eq(json_count(cave, "shard"), 0);
    server_stop(server);
    g_autoptr(outcome_t) audit = program_run("audit", "--data", data);
    cr_assert_eq(audit->status, 0, "%s", audit->out);
}

Test(run, too_few_shards_are_refused_with_the_remedy)
{
    leave_ada_in_the_cave("3", "1");
    outcome_expect(run_once("--shards", "2"), 1, "--shards 3");
    g_autoptr(server_t) server = server_start(world, data, NULL);
    assert_ada_is_in_the_cave(server);
}

Test(run, a_missing_shard_is_refused_rather_than_made_anew)
{
    leave_ada_in_the_cave("2", "1");
    cr_assert_eq(g_unlink(scratch_path(scratch, "data/shard-1.db")), 0);
    outcome_expect(run_once(NULL), 1, "shard-1.db is missing");
    cr_assert_eq(g_unlink(scratch_path(scratch, "data/directory.pb")), 0);
    outcome_expect(run_once(NULL), 1, "shard-1.db is missing");
}

Test(run, a_lost_directory_is_rebuilt_from_the_shards)
{
    leave_ada_in_the_cave("2", "1");
    cr_assert_eq(g_unlink(scratch_path(scratch, "data/directory.pb")), 0);
    g_autoptr(server_t) server = server_start(world, data, "--shards", "7");
    assert_ada_is_in_the_cave(server);
}

Test(run, a_second_server_on_one_folder_is_refused)
{
    g_autoptr(server_t) server = server_start(world, data, NULL);
    outcome_expect(run_once(NULL), 1, "another server is using it");
    json_decref(server_admin(server, "who"));
}

Test(run, a_bad_world_or_setting_stops_it_before_it_writes)
{
    outcome_expect(run_once("--shards", "0"), 2, "--shards must be from 1");
    outcome_expect(run_once("--set", "limits.comands_per_second=1"), 2, "commands_per_second");
    outcome_expect(run_once("--set", "passwords.threads=0"), 2, "at least 1");
    outcome_expect(run_once("--set", "passwords.threads=65"), 2, "at most 64");
    const char *config = scratch_write(scratch, "config.yaml", "limits:\n  connections: many\n");
    outcome_expect(run_once("--config", config), 2, "config.yaml:2: ");
    world = scratch_write(scratch, "bad.yaml", "rooms:\n- {id: a, nme: A}\n");
    outcome_expect(run_once(NULL), 1, "bad.yaml:2: ");
    cr_assert_not(g_file_test(data, G_FILE_TEST_EXISTS));
}

Test(run, an_operator_sees_who_is_where_with_plain_sqlite)
{
    leave_ada_in_the_cave("2", "1");
    sqlite3 *db = NULL;
    sqlite3_open_v2(scratch_path(scratch, "data/shard-1.db"), &db, SQLITE_OPEN_READONLY, NULL);
    char **cells = NULL;
    int rows = 0;
    cr_assert_eq(sqlite3_get_table(db,
                                   "SELECT name FROM whereabouts WHERE room = 'cave' ORDER BY 1",
                                   &cells, &rows, NULL, NULL),
                 SQLITE_OK);
    cr_assert_eq(rows, 2);
    cr_assert_str_eq(cells[1], "Ada");
    cr_assert_str_eq(cells[2], "a red ruby");
    sqlite3_free_table(cells);
    sqlite3_close(db);
}

Test(run, admin_prints_tables_or_json_and_sets_its_status)
{
    g_autoptr(server_t) server = server_start(world, data, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(server->telnet_port, "Ada");
    json_decref(server_admin(server, "teleport", "Ada", "cave"));
    telnet_client_await(ada, "\r\nThe Cave\r\n");
    g_autoptr(outcome_t) who = program_run("admin", "--data", data, "who");
    assert_contains(who->out, "NAME  ROOM  SHARD  ADDRESS\nAda   cave  1      127.0.0.1\n");
    g_autoptr(json_t) stats = server_admin(server, "stats");
    cr_assert_eq(json_count(stats, "players"), 1);
    cr_assert_eq(json_count(stats, "handoffs"), 1);

    outcome_expect(program_run("admin", "--data", data, "kick", "Bo"), 1, "Nobody has that name");
    outcome_expect(program_run("admin", "--data", data, "teleport", "Ada"), 2, "PLAYER ROOM");
    outcome_expect(program_run("admin", "--data", data, "dance"), 2, "unknown command 'dance'");
}

Test(run, the_admin_console_reads_a_command_a_line)
{
    g_autoptr(server_t) server = server_start(world, data, NULL);
    const char *script = "printf 'state  room cave\\r\\n\\nwho\\n' | \"$0\" admin --data \"$1\"";
    const char *argv[] = {"/bin/sh", "-c", script, program_path(), data, NULL};
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status = -1;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, NULL);
    cr_assert_eq(status, 0);
    cr_assert_str_empty(err);
    assert_lacks(out, "warren>");
    assert_contains(out, "The Cave\n");
    assert_contains(out, "count  0\n");
}

static void use_as_stdout(void *descriptor)
{
    dup2(*(int *)descriptor, STDOUT_FILENO);
}

static void expect_failure_to_write(int output, const char *complaint)
{
    const char *argv[] = {program_path(), "admin", "--data", data, "rooms", NULL};
    g_autofree char *err = NULL;
    int status = -1;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, use_as_stdout, &output,
                 NULL, &err, &status, NULL);
    close(output);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    cr_assert_str_eq(err, complaint);
}

Test(run, a_full_disk_is_named_and_a_closed_pipe_is_not)
{
    g_autoptr(server_t) server = server_start(world, data, NULL);
    expect_failure_to_write(open("/dev/full", O_WRONLY),
                            "warren: writing the result: No space left on device\n");
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    close(ends[0]);
    expect_failure_to_write(ends[1], "");
}

Test(run, only_a_holder_of_the_key_gets_in)
{
    g_autoptr(server_t) server = server_start(world, data, NULL);
    const char *path = scratch_path(scratch, "data/cluster.key");
    GStatBuf status;
    cr_assert_eq(g_stat(path, &status), 0);
    cr_assert_eq(status.st_mode & 0777, 0600);

    cr_assert(key_generate(path, NULL));
    outcome_expect(program_run("admin", "--data", data, "who"), 1, "refused the key");
    scratch_write(scratch, "data/cluster.key", "secret\n");
    outcome_expect(program_run("admin", "--data", data, "who"), 1, "is not a Warren key");
}

Test(run, a_server_that_is_absent_dead_or_frozen_is_a_clear_error)
{
    outcome_expect(program_run("admin", "--data", data, "who"), 1, "no server is running");
    g_autoptr(server_t) server = server_start(world, data, NULL);
    process_pause(server->process);
    outcome_expect(program_run("admin", "--data", data, "who"), 1, "does not answer");
    server_kill(server);
    outcome_expect(program_run("admin", "--data", data, "who"), 1, "no server is running");
}
