/* It fills the folder in place. A rename could not replace the current folder or a mount point. */
#include "cli/new/planting.h"

#include "messages/errors.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    FOLDER_MODE = 0777
};

static bool check_is_free(const char *folder, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_EXISTS)) {
        return true;
    }
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return FAIL(error, "%s exists, and is not a folder", folder);
    }
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    return listing != NULL && (g_dir_read_name(listing) == NULL ||
                               FAIL(error, "%s is not empty; name a new folder", folder));
}

static bool make_parents(const char *path, GPtrArray *made, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    if (g_file_test(parent, G_FILE_TEST_EXISTS)) {
        return true;
    }
    if (!make_parents(parent, made, error)) {
        return false;
    }
    if (mkdir(parent, FOLDER_MODE) != 0) {
        return FAIL(error, "cannot make %s: %s", parent, g_strerror(errno));
    }
    g_ptr_array_add(made, g_steal_pointer(&parent));
    return true;
}

static bool make_file(const char *path, const char *text, GPtrArray *made, GError **error)
{
    FILE *file = fopen(path, "wxe");
    if (file == NULL) {
        return FAIL(error, "cannot make %s: %s", path, g_strerror(errno));
    }
    g_ptr_array_add(made, g_strdup(path));
    bool is_written = fputs(text, file) != EOF;
    bool is_closed = fclose(file) == 0;
    return (is_written && is_closed) || FAIL(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool planting_write(const char *folder, GHashTable *files, GError **error)
{
    /* The folder that is checked must be the one that is filled, whatever `..` and links it has. */
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *top = g_canonicalize_filename(real != NULL ? real : folder, NULL);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) names = g_hash_table_get_keys(files);
    bool ok = check_is_free(top, error);
    for (const GList *name = names; ok && name != NULL; name = name->next) {
        g_autofree char *path = g_build_filename(top, name->data, NULL);
        ok = make_parents(path, made, error) &&
             make_file(path, g_hash_table_lookup(files, name->data), made, error);
    }
    for (guint i = made->len; !ok && i > 0; i--) {
        remove(made->pdata[i - 1]);
    }
    return ok;
}
