#include "cli/admin/draft_folder.h"

#include "messages/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PRIVATE_MODE = 0700
};

struct draft_folder {
    char *destination;
    char *path;         /* NULL until it exists. */
    GPtrArray *parents; /* Those that had to be made, the outermost first. */
    bool is_published;
};

/* A rename cannot replace a mount point, and would leave a shell in a folder that is gone. */
static bool is_replaceable(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat own;
    struct stat above;
    struct stat current;
    return stat(folder, &own) == 0 && stat(parent, &above) == 0 && own.st_dev == above.st_dev &&
           (stat(".", &current) != 0 || current.st_dev != own.st_dev ||
            current.st_ino != own.st_ino);
}

static bool check_is_free(const char *destination, GError **error)
{
    struct stat status;
    if (lstat(destination, &status) != 0) {
        return errno == ENOENT || FAIL(error, "cannot use %s: %s", destination, g_strerror(errno));
    }
    if (!S_ISDIR(status.st_mode)) {
        return FAIL(error, "%s exists, and is not a folder", destination);
    }
    g_autoptr(GDir) listing = g_dir_open(destination, 0, error);
    if (listing == NULL) {
        return false;
    }
    if (g_dir_read_name(listing) != NULL) {
        return FAIL(error, "%s is not empty; name a new folder", destination);
    }
    return is_replaceable(destination) ||
           FAIL(error, "%s is a mount point or the current folder; name a new folder inside it",
                destination);
}

static bool make_parents(draft_folder_t *draft, GError **error)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);
    char *parent = g_path_get_dirname(draft->destination);
    for (; !g_file_test(parent, G_FILE_TEST_EXISTS); parent = g_path_get_dirname(parent)) {
        g_ptr_array_insert(missing, 0, parent);
    }
    g_free(parent);
    for (guint i = 0; i < missing->len; i++) {
        const char *path = missing->pdata[i];
        if (mkdir(path, PRIVATE_MODE) != 0) {
            return FAIL(error, "cannot make %s: %s", path, g_strerror(errno));
        }
        g_ptr_array_add(draft->parents, g_strdup(path));
    }
    return true;
}

draft_folder_t *draft_folder_new(const char *destination, GError **error)
{
    g_autoptr(draft_folder_t) draft = g_new0(draft_folder_t, 1);
    g_autofree char *real = realpath(destination, NULL);
    draft->destination = g_canonicalize_filename(real != NULL ? real : destination, NULL);
    draft->parents = g_ptr_array_new_with_free_func(g_free);
    if (!check_is_free(draft->destination, error) || !make_parents(draft, error)) {
        return NULL;
    }
    g_autofree char *path = g_strconcat(draft->destination, ".partial-XXXXXX", NULL);
    if (g_mkdtemp_full(path, PRIVATE_MODE) == NULL) {
        error_set(error, "cannot make a folder beside %s: %s", draft->destination,
                  g_strerror(errno));
        return NULL;
    }
    draft->path = g_steal_pointer(&path);
    return g_steal_pointer(&draft);
}

static void remove_with_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        unlink(file);
    }
    rmdir(folder);
}

void draft_folder_free(draft_folder_t *draft)
{
    if (draft == NULL) {
        return;
    }
    if (!draft->is_published && draft->path != NULL) {
        remove_with_files(draft->path);
    }
    for (guint i = draft->parents->len; !draft->is_published && i > 0; i--) {
        rmdir(draft->parents->pdata[i - 1]);
    }
    g_ptr_array_unref(draft->parents);
    g_free(draft->path);
    g_free(draft->destination);
    g_free(draft);
}

const char *draft_folder_path(const draft_folder_t *draft)
{
    return draft->path;
}

static bool sync_folder(const char *folder, GError **error)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = (descriptor >= 0 && fsync(descriptor) == 0) ||
              FAIL(error, "cannot sync %s: %s", folder, g_strerror(errno));
    if (descriptor >= 0) {
        close(descriptor);
    }
    return ok;
}

static bool sync_name(const char *path, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return sync_folder(parent, error);
}

bool draft_folder_publish(draft_folder_t *draft, GError **error)
{
    bool ok = sync_folder(draft->path, error);
    for (guint i = 0; ok && i < draft->parents->len; i++) {
        ok = sync_name(draft->parents->pdata[i], error);
    }
    if (!ok) {
        return false;
    }
    if (rename(draft->path, draft->destination) != 0) {
        return FAIL(error, "cannot put %s in place: %s", draft->destination, g_strerror(errno));
    }
    g_free(draft->path);
    draft->path = g_strdup(draft->destination);
    draft->is_published = sync_name(draft->path, error);
    return draft->is_published;
}
