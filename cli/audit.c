#include "cli/audit.h"

#include "cli/commands.h"

#include <inttypes.h>
#include <stdio.h>

json_t *audit_to_json(const audit_report_t *report)
{
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {
        {"shards", report->shards},       {"rooms", report->rooms},
        {"accounts", report->accounts},   {"players", report->players},
        {"creatures", report->creatures}, {"items", report->items},
        {"in_flight", report->in_flight}, {"created", report->created},
        {"destroyed", report->destroyed}, {"duplicated", report->duplicated},
        {"lost", report->lost},           {"problem_count", report->problem_count},
    };
    json_t *json = json_pack("{sb}", "ok", report->problem_count == 0);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        json_object_set_new(json, counts[i].key, json_integer((json_int_t)counts[i].value));
    }
    json_t *problems = json_array();
    for (guint i = 0; i < report->problems->len; i++) {
        json_array_append_new(problems, json_string(report->problems->pdata[i]));
    }
    json_object_set_new(json, "problems", problems);
    return json;
}

void audit_print(const audit_report_t *report)
{
    printf("shards     %" PRIu64 "\n", report->shards);
    printf("rooms      %" PRIu64 "\n", report->rooms);
    printf("accounts   %" PRIu64 "\n", report->accounts);
    printf("players    %" PRIu64 "\n", report->players);
    printf("creatures  %" PRIu64 "\n", report->creatures);
    printf("items      %" PRIu64 " (%" PRIu64 " created, %" PRIu64 " destroyed)\n", report->items,
           report->created, report->destroyed);
    printf("in flight  %" PRIu64 "\n\n", report->in_flight);
    if (report->problem_count == 0) {
        puts("ok: every player, creature and item is in exactly one place");
        return;
    }
    for (guint i = 0; i < report->problems->len; i++) {
        puts(report->problems->pdata[i]);
    }
    if (report->problem_count > report->problems->len) {
        printf("... and %" PRIu64 " more\n", report->problem_count - report->problems->len);
    }
    printf("\nFAILED: %" PRIu64 " problem%s; %" PRIu64 " duplicated, %" PRIu64 " lost\n",
           report->problem_count, report->problem_count == 1 ? "" : "s", report->duplicated,
           report->lost);
}

static int run_audit(const char *const *folders, bool wants_json)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(audit_report_t) report = audit_folders(folders, &error);
    if (report == NULL) {
        if (wants_json) {
            report = audit_report_new();
            audit_report_problem(report, "%s", error->message);
            command_print_json(audit_to_json(report));
        }
        return command_failed(error);
    }
    if (wants_json) {
        command_print_json(audit_to_json(report));
    } else {
        audit_print(report);
    }
    return report->problem_count == 0 ? STATUS_OK : STATUS_FAILED;
}

int command_audit(int argc, char **argv)
{
    g_auto(GStrv) named = NULL;
    gboolean wants_json = FALSE;
    const GOptionEntry options[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &named,
         "The folders that hold the world's shards (default " DEFAULT_DATA_FOLDER ")", "DIR..."},
        {"json", 0, 0, G_OPTION_ARG_NONE, &wants_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .operands = "[DIR...]",
        .summary = "Checks that every player, creature and item of a stopped world, or of a\n"
                   "backup, is in exactly one place. It changes no data.",
        .epilogue = "Exits with 1 if it finds a problem, or cannot check the whole world.",
        .options = options,
        .operands_max = INT_MAX,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (named != NULL) {
        g_strv_builder_addv(builder, (const char **)named);
    } else if (argc == 1) {
        g_strv_builder_add(builder, DEFAULT_DATA_FOLDER);
    }
    for (int i = 1; i < argc; i++) {
        g_strv_builder_add(builder, argv[i]);
    }
    g_auto(GStrv) folders = g_strv_builder_end(builder);
    command_raise_file_limit();
    return run_audit((const char *const *)folders, wants_json);
}
