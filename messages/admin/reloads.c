#include "messages/admin/reloads.h"

#include <glib.h>
#include <stdbool.h>

static void add_line(GString *text, const char *kind, const char *verb, uint32_t count,
                     char *const *ids, size_t n_ids)
{
    if (count == 0) {
        return;
    }
    g_string_append_printf(text, "%s: %u %s (", kind, count, verb);
    for (size_t i = 0; i < n_ids; i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", ids[i]);
    }
    if (count > n_ids) {
        g_string_append_printf(text, " and %zu more", count - n_ids);
    }
    g_string_append(text, ")\n");
}

char *reloads_describe_changes(const Warren__Reload *reload)
{
    if (reload->n_changes == 0) {
        return g_strdup(reload->changed ? "Only the order of definitions changed.\n"
                                        : "Nothing changed.\n");
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < reload->n_changes; i++) {
        const Warren__Change *change = reload->changes[i];
        const char *kind = change->kind;
        add_line(text, kind, "added", change->added, change->added_ids, change->n_added_ids);
        add_line(text, kind, "changed", change->changed, change->changed_ids,
                 change->n_changed_ids);
        add_line(text, kind, "removed", change->removed, change->removed_ids,
                 change->n_removed_ids);
    }
    return g_string_free(text, false);
}

char *reloads_describe_problems(const Warren__Reload *reload)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < reload->n_problems; i++) {
        const Warren__Problem *problem = reload->problems[i];
        g_string_append_printf(text, "%s:", problem->file);
        if (problem->line > 0) {
            g_string_append_printf(text, "%u:", problem->line);
        }
        g_string_append_printf(text, " %s\n", problem->message);
    }
    return g_string_free(text, false);
}
