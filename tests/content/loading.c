#include "tests/content/loading.h"

#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

world_t *loading_accept(const char *text)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    world_t *world = world_load(scratch_write(scratch, "w.yaml", text), &error);
    cr_assert_not_null(world, "%s\nin\n%.2000s", world == NULL ? error->message : "", text);
    return world;
}

void loading_refuse(const char *text, const char *expected)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    cr_assert_null(world_load(scratch_write(scratch, "w.yaml", text), &error),
                   "no problem in\n%.2000s", text);
    g_autofree char *folder = g_strconcat(scratch_path(scratch, ""), "/", NULL);
    g_autoptr(GString) problems = g_string_new(error->message);
    g_string_replace(problems, folder, "", 0);
    assert_contains(problems->str, expected);
    assert_lacks(problems->str, "\n");
    cr_assert(g_regex_match_simple("^w\\.yaml:[1-9]", problems->str, 0, 0), "%s", problems->str);
}

void loading_refuse_each(const char *known, const char *frame, const mistake_t *mistakes,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) text = g_string_new(frame);
        g_string_replace(text, "@", mistakes[i].text, 1);
        loading_refuse(g_string_append(text, known)->str, mistakes[i].problem);
    }
}
