#include "cli/commands.h"

#include "content/circle/import.h"

#include <stdio.h>
#include <string.h>

static void log_all(problems_t *problems)
{
    g_autoptr(GError) error = NULL;
    if (!problems_none(problems, &error)) {
        fprintf(stderr, "%s\n", error->message);
    }
}

static void print_json(const import_result_t *result, problems_t *problems, problems_t *warnings)
{
    json_t *left_out = json_object();
    for (omission_t kind = 0; kind < OMISSION_KINDS; kind++) {
        json_object_set_new(left_out, omission_names[kind].key,
                            json_integer((json_int_t)result->omitted[kind]));
    }
    json_t *json = census_to_json(&result->census);
    json_object_set_new(json, "left_out", left_out);
    json_object_set_new(json, "warnings", problems_to_json(warnings));
    json_object_set_new(json, "problems", problems_to_json(problems));
    command_print_json(json);
}

static void print_text(const import_result_t *result, const char *destination)
{
    g_autofree char *counts = census_describe(&result->census);
    printf("Imported into %s: %s.\n", destination, counts);
    const char *heading = "Left out:\n";
    for (omission_t kind = 0; kind < OMISSION_KINDS; kind++) {
        if (result->omitted[kind] > 0) {
            printf("%s%7zu  %s\n", heading, result->omitted[kind],
                   omission_names[kind].description);
            heading = "";
        }
    }
}

static int run_import(const import_request_t *request, bool as_json)
{
    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(problems_t) warnings = problems_new();
    import_result_t result = {0};
    bool done = circle_import(request, &result, problems, warnings);
    log_all(done ? warnings : problems);
    if (!done) {
        fprintf(stderr, "%s: nothing was written\n", g_get_prgname());
        result = (import_result_t){0};
    }
    if (as_json) {
        print_json(&result, problems, warnings);
    } else if (done) {
        print_text(&result, request->destination);
    }
    return done ? STATUS_OK : STATUS_FAILED;
}

static bool is_known_encoding(const char *name)
{
    g_autofree char *converted = g_convert("", 0, "UTF-8", name, NULL, NULL, NULL);
    return converted != NULL;
}

int command_import(int argc, char **argv)
{
    gboolean as_json = false;
    g_autofree char *encoding = NULL;
    const GOptionEntry options[] = {
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
         "The files' encoding, such as latin1 or cp1252 (default: UTF-8)", "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the result as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .operands = "circle SRC DEST",
        .summary = "Turns the CircleMUD or tbaMUD lib/world folder SRC into an editable world in\n"
                   "DEST, a new or empty folder, and lists what it left out.",
        .options = options,
        .operands_min = 3,
        .operands_max = 3,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }
    if (strcmp(argv[1], "circle") != 0) {
        return command_misused("unknown format '%s'; 'circle' reads CircleMUD and tbaMUD", argv[1]);
    }
    if (argv[2][0] == '\0' || argv[3][0] == '\0') {
        return command_misused("SRC and DEST cannot be empty");
    }
    if (encoding != NULL && !is_known_encoding(encoding)) {
        return command_misused("unknown encoding '%s'; 'iconv --list' shows them all", encoding);
    }
    return run_import(&(import_request_t){argv[2], argv[3], encoding}, as_json);
}
