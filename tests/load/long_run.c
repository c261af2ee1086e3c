#include "tests/load/long_run.h"

#include "tests/support/suite.h"

#include <poll.h>
#include <sys/wait.h>

enum {
    LINE_BYTES_MAX = 512,
};

long_run_t long_run_start_with(const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program_path(), "load", "--players", "10", "--rate", "10",
                            "--duration", "1h", "--json", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    long_run_t run = {0};
    int out = -1;
    int err = -1;
    cr_assert(g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                       program_die_with_parent, NULL, &run.pid, NULL, &out, &err,
                                       NULL));
    run.out = fdopen(out, "r");
    run.err = fdopen(err, "r");
    setvbuf(run.err, NULL, _IONBF, 0);
    while (long_run_await(&run, " players  ") == 0) {
    }
    return run;
}

long long_run_await(const long_run_t *run, const char *text)
{
    char line[LINE_BYTES_MAX] = "";
    struct pollfd progress = {.fd = fileno(run->err), .events = POLLIN};
    bool is_old = true;
    while (is_old || strstr(line, text) == NULL) {
        is_old = poll(&progress, 1, 0) > 0;
        cr_assert_not_null(fgets(line, sizeof(line), run->err), "it ended with: %s", line);
    }
    return strtol(strstr(line, text) + strlen(text), NULL, 10);
}

json_t *long_run_report(const long_run_t *run, int exit_status)
{
    json_t *report = json_loadf(run->out, 0, NULL);
    int status = 0;
    waitpid(run->pid, &status, 0);
    fclose(run->out);
    fclose(run->err);
    cr_assert_not_null(report);
    cr_assert(exit_status == -1 || status == W_EXITCODE(exit_status, 0), "wait status %d: %s",
              status, json_dumps(report, 0));
    return report;
}
