#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

TestSuite(install_packages, .timeout = TEST_TIMEOUT_S);

static const char *write_script(scratch_t *scratch, const char *name, const char *text)
{
    const char *path = scratch_write(scratch, name, text);
    cr_assert_eq(g_chmod(path, S_IRWXU), 0);
    return path;
}

/* Runs a copy of the script for `group`, with an apt-get that prints its arguments and fails at
 * the step `failing`. */
static outcome_t *install(const char *group, const char *failing)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autofree char *script = NULL;
    cr_assert(g_file_get_contents("scripts/install-packages", &script, NULL, NULL));
    scratch_write(scratch, "packages.txt",
                  "build shell command sh\n"
                  "test absent-tool command warren-absent-tool\n"
                  "cluster etcd-server command warren-absent-etcd\n"
                  "cluster nginx-light command sh\n");
    write_script(scratch, "bin/systemctl", "#!/bin/sh\necho \"$*\"\n");
    write_script(scratch, "bin/sudo", "#!/bin/sh\nexec \"$@\"\n");
    write_script(scratch, "bin/apt-get", "#!/bin/sh\necho \"$*\"\n[ \"$1\" != \"$FAILING\" ]\n");

    g_autofree char *path =
        g_strconcat("PATH=", scratch_path(scratch, "bin"), ":", g_getenv("PATH"), NULL);
    g_autofree char *failure = g_strconcat("FAILING=", failing, NULL);
    const char *environment[] = {path, failure, NULL};
    const char *argv[] = {write_script(scratch, "scripts/install-packages", script), group, NULL};
    outcome_t *outcome = g_new0(outcome_t, 1);
    int status = 0;
    cr_assert(g_spawn_sync(NULL, (char **)argv, (char **)environment, G_SPAWN_DEFAULT,
                           program_die_with_parent, NULL, &outcome->out, &outcome->err, &status,
                           NULL));
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return outcome;
}

Test(install_packages, leaves_apt_alone_when_nothing_is_missing)
{
    g_autoptr(outcome_t) outcome = install("build", "");
    cr_assert_eq(outcome->status, 0);
    cr_assert_str_empty(outcome->out);
}

Test(install_packages, installs_although_one_of_apts_sources_is_dead)
{
    g_autoptr(outcome_t) outcome = install("test", "update");
    cr_assert_eq(outcome->status, 0);
    assert_contains(outcome->err, "Installing missing packages");
    assert_contains(outcome->out, "--no-install-recommends absent-tool\n");
}

Test(install_packages, fails_when_the_install_does)
{
    g_autoptr(outcome_t) outcome = install("test", "install");
    cr_assert_neq(outcome->status, 0);
}

Test(install_packages, keeps_a_new_servers_service_from_starting_and_leaves_an_old_one_alone)
{
    g_autoptr(outcome_t) outcome = install("cluster", "");
    cr_assert_eq(outcome->status, 0);
    assert_contains(outcome->out, "mask etcd.service\ninstall ");
    assert_contains(outcome->err, "systemctl unmask");
}
