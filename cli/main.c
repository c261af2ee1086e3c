#include "cli/commands.h"

#include "cli/version.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"new", command_new, "Write a small world to start from"},
    {"run", command_run, "Serve a world: shards and a gateway in one process"},
    {"shard", command_shard, "Serve one shard of a cluster"},
    {"gateway", command_gateway, "Take players' connections for a cluster"},
    {"keygen", command_keygen, "Make a cluster's key"},
    {"check", command_check, "Report every problem in a world's files"},
    {"test", command_test, "Play a world's scenario files on a simulated clock"},
    {"schema", command_schema, "Print the JSON Schema of world files, for editors"},
    {"import", command_import, "Turn a CircleMUD or tbaMUD world into an editable one"},
    {"admin", command_admin, "Inspect and steer a running world"},
    {"load", command_load, "Drive simulated players through a running world"},
    {"chaos", command_chaos, "Kill and pause a cluster of its own, and check that nothing is lost"},
    {"audit", command_audit, "Check that everything in a stopped world exists exactly once"},
};

static void print_usage(FILE *out)
{
    fputs("Usage: warren COMMAND [OPTION...]\n\nCommands:\n", out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(out, "  %-8s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help  Show this list\n"
          "  --version   Show the version\n"
          "\n'warren COMMAND --help' tells more.\n",
          out);
}

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                  G_GNUC_UNUSED void *data)
{
    if (level & (G_LOG_LEVEL_DEBUG | G_LOG_LEVEL_INFO)) {
        return G_LOG_WRITER_HANDLED;
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    const char *label = (level & G_LOG_LEVEL_MESSAGE) ? "info" : "warning";
    for (gsize i = 0; i < count; i++) {
        if (strcmp(fields[i].key, "MESSAGE") == 0) {
            fprintf(stderr, "%s %s: %s\n", time, label, (const char *)fields[i].value);
        }
    }
    return G_LOG_WRITER_HANDLED;
}

static int run_command(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("warren %s\n", version_text);
        return STATUS_OK;
    }
    bool is_help = strcmp(argv[1], "help") == 0;
    if (is_help && argc > 2) {
        argv[1] = argv[2];
        argv[2] = "--help";
    } else if (is_help || strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage(stdout);
        return STATUS_OK;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            g_autofree char *name = g_strconcat("warren ", argv[1], NULL);
            g_set_prgname(name);
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    g_set_prgname("warren");
    return command_misused("unknown command '%s'", argv[1]);
}

int main(int argc, char **argv)
{
    /* Arguments and output are UTF-8, whatever the environment says. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_log_set_writer_func(write_log, NULL, NULL);
    /* A closed socket and a file at its size limit are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (sodium_init() < 0) {
        fputs("warren: libsodium cannot start\n", stderr);
        return STATUS_FAILED;
    }

    int status = run_command(argc, argv);
    int failure = command_flush();
    /* A reader that has had enough, such as `head`, needs no message. */
    if (failure != 0 && failure != EPIPE) {
        fprintf(stderr, "warren: writing the result: %s\n", g_strerror(failure));
    }
    return failure != 0 ? STATUS_FAILED : status;
}
