#include "tests/load/wilds.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static scratch_t *scratch;
static const char *world;
static const char *temporary;

/* Any process that the command leaves behind becomes a child of the test. */
static void set_up(void)
{
    scratch = scratch_new_in_memory();
    world = scratch_write(scratch, "world.yaml", WILDS);
    temporary = scratch_path(scratch, "tmp");
    cr_assert_eq(g_mkdir_with_parents(temporary, 0700), 0);
    g_setenv("TMPDIR", temporary, true);
    cr_assert_eq(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
}

static void tear_down(void)
{
    scratch_free(scratch);
}

TestSuite(chaos, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static void assert_no_process_is_left(void)
{
    cr_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static bool has_kept_its_folder(void)
{
    g_autoptr(GDir) listing = g_dir_open(temporary, 0, NULL);
    return g_dir_read_name(listing) != NULL;
}

typedef struct {
    GPid pid;
    FILE *progress;
} run_t;

static void await_line(const run_t *run, const char *text)
{
    char line[BUFSIZ] = "";
    while (strstr(line, text) == NULL) {
        cr_assert_not_null(fgets(line, sizeof(line), run->progress), "no \"%s\" came", text);
    }
}

/* Returns once its bots play. It kills nothing by itself. */
static run_t start_long_run(void)
{
    const char *argv[] = {program_path(),  "chaos",        world,
                          "--duration=1h", "--players=4",  "--shards=1",
                          "--kills=0",     "--gateways=1", NULL};
    run_t run = {0};
    int progress = -1;
    cr_assert(g_spawn_async_with_pipes(
        NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
        program_die_with_parent, NULL, &run.pid, NULL, NULL, &progress, NULL));
    run.progress = fdopen(progress, "r");
    await_line(&run, "acknowledged");
    return run;
}

/* Its children are etcd, the shard and the gateway, in that order. */
static void signal_gateway(const run_t *run, int number)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/children", run->pid, run->pid);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) children = g_strsplit(g_strstrip(text), " ", 0);
    cr_assert_eq(g_strv_length(children), 3);
    cr_assert_eq(kill((pid_t)g_ascii_strtoll(children[2], NULL, 10), number), 0);
}

static int end_with(const run_t *run, int number)
{
    int status = 0;
    kill(run->pid, number);
    cr_assert_eq(waitpid(run->pid, &status, 0), run->pid);
    fclose(run->progress);
    return status;
}

Test(chaos, a_short_run_kills_and_loses_nothing)
{
    g_autoptr(outcome_t) outcome = program_run("chaos", world, "--duration=4s", "--players=20",
                                               "--shards=2", "--kills=6", "--json");
    cr_assert_eq(outcome->status, 0, "%s%s", outcome->err, outcome->out);
    g_autoptr(json_t) json = outcome_json(outcome);
    cr_assert_eq(json_count(json, "kills"), 6);
    cr_assert_gt(json_count(json, "acknowledged"), 0);
    cr_assert_gt(json_count(json, "snapshots"), 20);
    cr_assert_eq(json_count(json, "lost"), 0);
    cr_assert_eq(json_count(json, "duplicated"), 0);
    cr_assert_eq(json_count(json, "unanswered"), 0);
    cr_assert_eq(json_count(json_object_get(json, "audit"), "players"), 20);
    cr_assert_gt(json_count(json_object_get(json, "audit"), "creatures"), 0);
    assert_no_process_is_left();
    cr_assert_not(has_kept_its_folder());
}

Test(chaos, ctrl_c_leaves_nothing_behind)
{
    run_t run = start_long_run();
    signal_gateway(&run, SIGSTOP);
    int status = end_with(&run, SIGINT);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_no_process_is_left();
    cr_assert_not(has_kept_its_folder());
}

Test(chaos, its_own_death_kills_its_children)
{
    run_t run = start_long_run();
    signal_gateway(&run, SIGSTOP);
    end_with(&run, SIGKILL);
    int killed = 0;
    for (int status = 0; wait(&status) > 0;) {
        killed += WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    }
    cr_assert_eq(killed, 3);
}

Test(chaos, a_node_that_it_did_not_kill_is_a_finding_and_the_logs_are_kept)
{
    run_t run = start_long_run();
    signal_gateway(&run, SIGUSR1);
    await_line(&run, "crash: gateway-0 died of signal");
    end_with(&run, SIGTERM);
    assert_no_process_is_left();
    cr_assert(has_kept_its_folder());
}

Test(chaos, says_what_is_wrong_before_it_starts_anything)
{
    outcome_expect(program_run("chaos", world, "--players=0"), 2, "--players must be from 1");
    outcome_expect(program_run("chaos", world, "--duration=never"), 2, "from 1s to 1h");
    outcome_expect(program_run("chaos", scratch_path(scratch, "absent")), 1, "absent");
    g_setenv("PATH", temporary, true);
    outcome_expect(program_run("chaos", world), 1, "etcd-server");
    cr_assert_not(has_kept_its_folder());
}
