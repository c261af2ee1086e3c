#include "tests/support/scratch.h"

#include "cli/sandbox.h"

struct scratch {
    char *root;
    GPtrArray *paths;
};

static scratch_t *scratch_new_in(const char *parent)
{
    scratch_t *scratch = g_new(scratch_t, 1);
    scratch->root = g_mkdtemp(g_build_filename(parent, "warren-test-XXXXXX", NULL));
    scratch->paths = g_ptr_array_new_with_free_func(g_free);
    g_assert_nonnull(scratch->root);
    return scratch;
}

scratch_t *scratch_new(void)
{
    return scratch_new_in(g_get_tmp_dir());
}

scratch_t *scratch_new_in_memory(void)
{
    return scratch_new_in("/dev/shm");
}

void scratch_free(scratch_t *scratch)
{
    sandbox_remove_folder(scratch->root);
    g_ptr_array_unref(scratch->paths);
    g_free(scratch->root);
    g_free(scratch);
}

const char *scratch_path(scratch_t *scratch, const char *name)
{
    char *path = g_build_filename(scratch->root, name, NULL);
    g_ptr_array_add(scratch->paths, path);
    return path;
}

const char *scratch_write(scratch_t *scratch, const char *name, const char *text)
{
    const char *path = scratch_path(scratch, name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_true(g_mkdir_with_parents(folder, 0700) == 0);
    g_assert_true(
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}
