#include "cli/commands.h"

#include "messages/answer.h"
#include "messages/errors.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* GOption leaves "--" among the operands when one that starts with a dash follows it. */
static void drop_separator(int *argc, char **argv)
{
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--") == 0) {
            memmove(&argv[i], &argv[i + 1], (size_t)(*argc - i - 1) * sizeof(*argv));
            argv[--*argc] = NULL;
            return;
        }
    }
}

GOptionGroup *command_group_new(const GOptionEntry *entries)
{
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, NULL, NULL);
    g_option_group_add_entries(group, entries);
    return group;
}

bool command_parse(const usage_t *usage, int *argc, char ***argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, usage->epilogue);
    if (usage->shared != NULL) {
        g_option_context_set_main_group(context, usage->shared);
    }
    g_option_context_add_main_entries(context, usage->options, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error)) {
        command_misused("%s", error->message);
        return false;
    }
    drop_separator(argc, *argv);
    if (*argc - 1 < usage->operands_min) {
        command_misused("expected %s", usage->operands);
        return false;
    }
    if (*argc - 1 > usage->operands_max) {
        command_misused("unexpected argument '%s'", (*argv)[usage->operands_max + 1]);
        return false;
    }
    return true;
}

int command_misused(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", g_get_prgname(), problem, g_get_prgname());
    return STATUS_USAGE;
}

int command_failed(const GError *error)
{
    fprintf(stderr, "%s: %s\n", g_get_prgname(), error->message);
    return STATUS_FAILED;
}

int command_failed_in(bool json, const GError *error)
{
    if (json) {
        command_print_json(answer_with_outcome(json_object(), error));
    }
    return command_failed(error);
}

void command_print_json(json_t *json)
{
    json_dumpf(json, stdout, JSON_REAL_PRECISION(10));
    putchar('\n');
    json_decref(json);
}

int command_flush(void)
{
    /* The stream remembers only that a write failed, and errno is soon overwritten. */
    static int first_failure;
    if ((fflush(stdout) != 0 || ferror(stdout)) && first_failure == 0) {
        first_failure = errno != 0 ? errno : EIO;
    }
    return first_failure;
}

void command_raise_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool command_claim_files(unsigned players, unsigned spare, GError **error)
{
    command_raise_file_limit();
    long limit = sysconf(_SC_OPEN_MAX);
    if (limit < players + spare) {
        return FAIL(error, "%u players need %u open files, but the limit (ulimit -Hn) is %ld",
                    players, players + spare, limit);
    }
    return true;
}
