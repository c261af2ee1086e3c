/* What the servers and `warren admin` refuse before they do anything. */
#include "cli/serve/addresses.h"
#include "tests/server/fixture.h"
#include "tests/support/isle.h"
#include "tests/support/program.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NO_ETCD "http://127.0.0.1:0"

TestSuite(usage, .timeout = TEST_TIMEOUT_S, .init = fixture_set_up, .fini = fixture_tear_down);

static void assert_refused(outcome_t *outcome, int status, const char *reason)
{
    outcome_expect(outcome, status, reason);
    cr_assert_not(g_file_test(data, G_FILE_TEST_EXISTS));
}

#define try_run(...) program_run("run", world, "--data", data, __VA_ARGS__)
#define try_shard(...) \
    program_run("shard", world, "--data", data, "--id", "0", "--key", world, __VA_ARGS__)

Test(usage, a_bad_address_or_setting_is_named_before_the_folder_is_made)
{
    assert_refused(try_run("--web", "8080"), 2, "--web 8080: expected HOST:PORT");
    assert_refused(try_run("--metrics", "127.0.0.1:99999"), 2, "--metrics");
    assert_refused(try_run("--set", "limits.connections=many"), 2,
                   "warren run: --set limits.connections=many: ");
    assert_refused(try_shard(NULL), 2, "--etcd URL is needed");
    assert_refused(try_shard("--etcd", "file:///etcd"), 2, "--etcd takes URLs");
    assert_refused(try_shard("--etcd", "http://"), 2, "--etcd takes URLs");
    assert_refused(try_shard("--etcd", NO_ETCD, "--etcd-ca", world), 2, "https://");
    assert_refused(try_shard("--etcd", NO_ETCD, "--etcd-prefix", "a/@b"), 2, "no @");
    assert_refused(try_shard("--etcd", NO_ETCD, "--bus", "0.0.0.0:0"), 2, "add --advertise");
    assert_refused(try_shard("--etcd", NO_ETCD, "--bus", "[::]:0", "--advertise", "[::]"), 2,
                   "that others can reach");
    assert_refused(try_shard("--etcd", NO_ETCD), 1, "is not a Warren key");
}

Test(usage, too_low_a_file_limit_is_refused_before_the_folder_is_made)
{
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){256, 256}), 0);
    assert_refused(try_run("--shards", "8", "--workers", "8"), 1, "raise `ulimit -n`");
}

Test(usage, ports_that_listen_everywhere_are_advertised_on_the_named_host)
{
    g_autoptr(arena_t) arena = arena_new();
    serve_options_t options = {.advertise = "[fd00::1]:17000", .advertise_web = "proxy.test:80"};
    Warren__Node node = {.bus = "0.0.0.0:7000",
                         .telnet = "0.0.0.0:4000",
                         .web = "127.0.0.1:8080",
                         .metrics = "127.0.0.1:9000"};
    addresses_advertise(&options, &node, arena);
    cr_assert_str_eq(node.bus, "[fd00::1]:17000");
    cr_assert_str_eq(node.telnet, "[fd00::1]:4000");
    cr_assert_str_eq(node.web, "proxy.test:80");
    cr_assert_str_eq(node.metrics, "127.0.0.1:9000");

    node = (Warren__Node){.bus = "[::]:7000"};
    addresses_advertise(&(serve_options_t){.advertise = "one.test"}, &node, arena);
    cr_assert_str_eq(node.bus, "one.test:7000");
}

Test(usage, a_stop_while_the_files_load_exits_with_0)
{
    const char *slow = scratch_path(scratch, "slow.yaml");
    cr_assert_eq(mkfifo(slow, S_IRWXU), 0);
    const char *argv[] = {program_path(), "run", world, "--data", data, "--config", slow, NULL};
    GPid pid = 0;
    cr_assert(g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                            program_die_with_parent, NULL, &pid, NULL));
    int writer = open(slow, O_WRONLY | O_CLOEXEC); /* Returns once the server is reading. */
    kill(pid, SIGTERM);
    int status = -1;
    waitpid(pid, &status, 0);
    close(writer);
    cr_assert_eq(status, 0);
}

Test(usage, a_hangup_stops_a_server_cleanly)
{
    signal(SIGHUP, SIG_DFL);
    g_autoptr(server_t) server = server_start(world, data, NULL);
    kill(server->process->pid, SIGHUP);
    int status = -1;
    waitpid(server->process->pid, &status, 0);
    server->process->pid = 0;
    cr_assert_eq(status, 0);
}

Test(usage, admin_refuses_a_bad_target_or_command_and_says_so_in_json)
{
    assert_refused(program_run("admin", "--etcd", NO_ETCD, "who"), 2, "needs --key");
    assert_refused(program_run("admin", "--data", data, "--etcd", NO_ETCD, "who"), 2, "only one");
    assert_refused(program_run("admin", "--data", data, "announce", " "), 2, "cannot be empty");
    assert_refused(program_run("admin", "--data", data, "--dry-run", "who"), 2, "only with");
    g_autoptr(outcome_t) outcome = program_run("admin", "--data", data, "--json", "dance");
    cr_assert_eq(outcome->status, 2);
    g_autoptr(json_t) json = outcome_json(outcome);
    assert_contains(json_string_value(json_object_get(json, "error")), "unknown command 'dance'");
}

Test(usage, help_lists_the_commands_or_explains_one)
{
    g_autoptr(outcome_t) all = program_run("help");
    assert_contains(all->out, "keygen");
    g_autoptr(outcome_t) one = program_run("help", "shard");
    assert_contains(one->out, "--etcd-prefix");
}
