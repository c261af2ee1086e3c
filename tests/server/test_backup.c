/* `warren admin backup`, with real processes. */
#include "tests/server/fixture.h"
#include "tests/support/isle.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"
#include "tests/support/telnet_client.h"

#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BOTS = 20,
    BACKUPS_UNDER_LOAD = 8,
};

TestSuite(backup_command, .timeout = TEST_TIMEOUT_S, .init = fixture_set_up,
          .fini = fixture_tear_down);

static GPid spawn_with(const char *const *argv)
{
    GPid pid = 0;
    cr_assert(g_spawn_async(NULL, (char **)argv, NULL,
                            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                                G_SPAWN_STDERR_TO_DEV_NULL,
                            program_die_with_parent, NULL, &pid, NULL));
    return pid;
}
#define spawn(...) spawn_with((const char *const[]){program_path(), __VA_ARGS__, NULL})

static size_t count_files(const char *pattern)
{
    glob_t files;
    size_t count = glob(scratch_path(scratch, pattern), 0, NULL, &files) == 0 ? files.gl_pathc : 0;
    globfree(&files);
    return count;
}

static mode_t mode_of(const char *name)
{
    struct stat status;
    cr_assert_eq(stat(scratch_path(scratch, name), &status), 0);
    return status.st_mode & 0777;
}

static void assert_refused(const char *name, const char *cause)
{
    g_autoptr(outcome_t) outcome =
        program_run("admin", "--data", data, "backup", scratch_path(scratch, name));
    cr_assert_eq(outcome->status, 1);
    assert_contains(outcome->err, cause);
}

Test(backup_command, makes_a_private_folder_that_a_server_starts_from)
{
    umask(0);
    g_autoptr(server_t) server = server_start(world, data, "--shards", "3");
    g_autoptr(telnet_client_t) ada = telnet_client_create(server->telnet_port, "Ada");
    telnet_client_command(ada, "get ruby");
    telnet_client_command(ada, "down");
    const char *folder = scratch_path(scratch, "backups/first one/");
    g_autoptr(outcome_t) outcome = program_run("admin", "--data", data, "backup", folder);
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    assert_contains(outcome->out, "players    1\n");
    telnet_client_command(ada, "drop ruby");

    cr_assert_eq(count_files("backups/*"), 1);
    cr_assert_eq(count_files("backups/first one/*"), 3);
    cr_assert_eq(mode_of("backups/first one"), 0700);
    cr_assert_eq(mode_of("backups/first one/shard-2.db"), 0600);

    g_autoptr(server_t) restored = server_start(world, folder, NULL);
    g_autoptr(telnet_client_t) again = telnet_client_connect(restored->telnet_port, "Ada");
    assert_contains(telnet_client_text(again), "The Cave");
    assert_contains(telnet_client_command(again, "inventory"), "a red ruby");
}

Test(backup_command, keeps_a_built_room_with_its_listing_and_furniture)
{
    const char *town =
        scratch_write(scratch, "town.yaml",
                      "rooms: [{id: square}]\n"
                      "objects: [{id: lamp, name: a lamp}]\n"
                      "room_templates:\n"
                      "- {id: hut, floor: '000', objects: [{template: lamp, at: [1, 0]}]}\n");
    g_autoptr(server_t) server = server_start(town, data, NULL);
    g_autoptr(telnet_client_t) ada = telnet_client_create(server->telnet_port, "Ada");
    telnet_client_command(ada, "build hut The Snug");
    telnet_client_command(ada, "home");
    telnet_client_command(ada, "move lamp 2 0");
    telnet_client_command(ada, "out");
    const char *folder = scratch_path(scratch, "backup");
    g_autoptr(outcome_t) outcome = program_run("admin", "--data", data, "backup", folder);
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);

    g_autoptr(server_t) restored = server_start(town, folder, NULL);
    g_autoptr(telnet_client_t) again = telnet_client_connect(restored->telnet_port, "Ada");
    assert_contains(telnet_client_command(again, "rooms"), "ada~1: The Snug");
    assert_contains(telnet_client_command(again, "home"), "a lamp here. (at 2,0)");
    assert_contains(telnet_client_command(again, "build hut"), "ada~2");
}

Test(backup_command, passes_its_audit_while_players_cross_shards)
{
    g_autoptr(server_t) server = server_start(world, data, "--set", "limits.commands_per_second=0");
    GPid load = spawn("load", "--data", data, "--players", "20", "--rate", "50", "--duration",
                      "100s", "--scenario", "mixed");
    const char *folder = NULL;
    json_int_t handoffs = 0;
    for (int number = 0, under_load = 0; under_load < BACKUPS_UNDER_LOAD; number++) {
        g_autofree char *name = g_strdup_printf("backup-%d", number);
        folder = scratch_path(scratch, name);
        g_autoptr(json_t) report = server_admin(server, "backup", folder);
        g_autoptr(json_t) stats = server_admin(server, "stats");
        under_load +=
            json_count(report, "players") == BOTS && json_count(stats, "handoffs") > handoffs;
        handoffs = json_count(stats, "handoffs");
        cr_assert_eq(waitpid(load, NULL, WNOHANG), 0, "the load has ended");
    }
    kill(load, SIGKILL);
    waitpid(load, NULL, 0);

    server_free(server_start(world, folder, NULL));
    g_autoptr(outcome_t) audit = program_run("audit", "--data", folder);
    cr_assert_eq(audit->status, 0, "%s", audit->out);
}

Test(backup_command, leaves_nothing_behind_when_it_is_refused)
{
    assert_refused("new/backup", "no server is running");
    cr_assert_eq(count_files("new*"), 0);

    g_autoptr(server_t) server = server_start(world, data, NULL);
    scratch_write(scratch, "full/notes.txt", "");
    assert_refused("full", "is not empty");
    assert_refused("full/notes.txt", "is not a folder");
    cr_assert_eq(count_files("full*"), 1);
    cr_assert_eq(count_files("full/*"), 1);

    cr_assert_eq(unlink(scratch_path(scratch, "full/notes.txt")), 0);
    json_decref(server_admin(server, "backup", scratch_path(scratch, "full")));
}

Test(backup_command, leaves_nothing_behind_when_it_is_interrupted)
{
    g_autoptr(server_t) server = server_start(world, data, NULL);
    process_pause(server->process);
    struct pollfd changes = {.fd = inotify_init1(IN_CLOEXEC), .events = POLLIN};
    inotify_add_watch(changes.fd, scratch_path(scratch, ""), IN_CREATE);
    GPid backup = spawn("admin", "--data", data, "backup", scratch_path(scratch, "copy"));
    cr_assert_eq(poll(&changes, 1, -1), 1);
    close(changes.fd);

    kill(backup, SIGTERM);
    process_resume(server->process);
    int status = 0;
    waitpid(backup, &status, 0);
    cr_assert(WIFSIGNALED(status));
    cr_assert_eq(count_files("copy*"), 0);
}
