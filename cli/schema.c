#include "cli/commands.h"

#include "cli/new/editor_files.h"

#include <stdio.h>

int command_schema(int argc, char **argv)
{
    gboolean as_lua = false;
    const GOptionEntry options[] = {
        {"lua", 0, 0, G_OPTION_ARG_NONE, &as_lua, "Print the annotations of the script API instead",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    const usage_t usage = {
        .summary = "Prints the JSON Schema of world files, which gives editors completion.",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }
    g_autofree char *text = as_lua ? editor_annotations_text() : editor_schema_text();
    fputs(text, stdout);
    return STATUS_OK;
}
