#include "cli/commands.h"

#include "cli/new/editor_files.h"
#include "cli/new/planting.h"
#include "messages/embedded.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define STARTER_FOLDER "worlds/starter/"
#define SCHEMA_LINE "# yaml-language-server: $schema=" EDITOR_SCHEMA_PATH "\n"

static void add_starter(GHashTable *files)
{
    for (const embedded_t *file = embedded_files; file->path != NULL; file++) {
        if (g_str_has_prefix(file->path, STARTER_FOLDER)) {
            const char *name = file->path + strlen(STARTER_FOLDER);
            bool is_content = g_str_has_suffix(name, ".yaml") && strchr(name, '/') == NULL;
            g_hash_table_insert(files, g_strdup(name),
                                g_strconcat(is_content ? SCHEMA_LINE : "", file->bytes, NULL));
        }
    }
}

/* As a shell takes it, and not for an option. */
static char *as_argument(const char *path)
{
    g_autofree char *operand = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    bool is_plain = g_regex_match_simple("^[\\w./-]+\\z", operand, G_REGEX_RAW, 0);
    return is_plain ? g_steal_pointer(&operand) : g_shell_quote(operand);
}

static void print_next_steps(const char *folder)
{
    g_autofree char *world = as_argument(folder);
    /* The default data folder may hold another world's game. */
    g_autofree char *data_folder = g_build_filename(folder, "data", NULL);
    g_autofree char *data = as_argument(data_folder);
    const char *program = program_invocation_name;
    printf("Wrote a small world to %s. Start with its world.yaml.\n\n", folder);
    printf("Serve it, and reload it whenever you save a file:\n  %s run %s --data %s --watch\n",
           program, world, data);
    printf("Play it from another terminal, and type 'create NAME PASSWORD':\n"
           "  telnet 127.0.0.1 4000\n");
    printf("Look for mistakes, and run its tests:\n  %s check %s\n  %s test %s\n", program, world,
           program, world);
}

int command_new(int argc, char **argv)
{
    const usage_t usage = {
        .operands = "DIR",
        .summary = "Writes a small world to start from into DIR, a new or empty folder. It has a\n"
                   "script, a test, and the files that give editors completion.",
        .options = (const GOptionEntry[]){G_OPTION_ENTRY_NULL},
        .operands_min = 1,
        .operands_max = 1,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_USAGE;
    }
    if (argv[1][0] == '\0') {
        return command_misused("DIR cannot be empty");
    }

    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    add_starter(files);
    editor_files_add(files);
    g_autoptr(GError) error = NULL;
    if (!planting_write(argv[1], files, &error)) {
        return command_failed(error);
    }
    print_next_steps(argv[1]);
    return STATUS_OK;
}
