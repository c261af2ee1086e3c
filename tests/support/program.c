#include "tests/support/program.h"

#include "tests/support/suite.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

void outcome_free(outcome_t *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

const char *program_path(void)
{
    const char *path = g_getenv("WARREN");
    return path != NULL ? path : "build/warren";
}

void program_die_with_parent(G_GNUC_UNUSED void *unused)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

outcome_t *program_run_other(const char *const *argv)
{
    outcome_t *outcome = g_new0(outcome_t, 1);
    int status = 0;
    cr_assert(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, program_die_with_parent,
                           NULL, &outcome->out, &outcome->err, &status, NULL));
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return outcome;
}

outcome_t *program_run_with(const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program_path());
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return program_run_other((const char *const *)argv);
}

void outcome_expect(outcome_t *outcome, int status, const char *reason)
{
    cr_assert_eq(outcome->status, status, "%s", outcome->err);
    assert_contains(outcome->err, reason);
    outcome_free(outcome);
}

json_t *outcome_json(const outcome_t *outcome)
{
    json_t *json = json_loads(outcome->out, 0, NULL);
    cr_assert_not_null(json, "not JSON:\n%s\n%s", outcome->out, outcome->err);
    return json;
}

json_int_t json_count(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_integer(value), "no integer at \"%s\"", key);
    return json_integer_value(value);
}
