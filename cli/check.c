#include "cli/commands.h"

#include "content/census.h"

#include <stdio.h>

static void print_json(const census_t *census, problems_t *problems)
{
    json_t *result = census_to_json(census);
    json_object_set_new(result, "problems", problems_to_json(problems));
    command_print_json(result);
}

static void print_text(const census_t *census, problems_t *problems)
{
    g_autoptr(GError) error = NULL;
    if (problems_none(problems, &error)) {
        g_autofree char *counts = census_describe(census);
        printf("No problems: %s.\n", counts);
    } else {
        puts(error->message);
    }
}

int command_check(int argc, char **argv)
{
    gboolean as_json = false;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the counts and problems as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .operands = "WORLD",
        .summary = "Reports every problem in a world's folder or file as 'file:line: message'.",
        .options = options,
        .operands_min = 1,
        .operands_max = 1,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }

    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(world_t) world = world_read(argv[1], problems);
    census_t census = census_take(world);
    if (as_json) {
        print_json(&census, problems);
    } else {
        print_text(&census, problems);
    }
    return problems_count(problems) == 0 ? STATUS_OK : STATUS_FAILED;
}
