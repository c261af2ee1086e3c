#include "content/attachments.h"

#include "messages/nearest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *folder_of_world(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
    }
    const char *slash = strrchr(path, '/');
    return g_strndup(path, slash != NULL ? (size_t)(slash + 1 - path) : 0);
}

attachments_t *attachments_new(const char *world_path, const attachment_kind_t *kind,
                               problems_t *problems)
{
    attachments_t *attachments = g_new(attachments_t, 1);
    attachments->kind = kind;
    attachments->problems = problems;
    attachments->folder = folder_of_world(world_path);
    attachments->root = g_canonicalize_filename(attachments->folder, NULL);
    attachments->real_root = realpath(*attachments->folder ? attachments->folder : ".", NULL);
    if (attachments->real_root == NULL) {
        attachments->real_root = g_strdup(attachments->root);
    }
    return attachments;
}

void attachments_free(attachments_t *attachments)
{
    g_free(attachments->folder);
    g_free(attachments->root);
    g_free(attachments->real_root);
    g_free(attachments);
}

/* What follows `folder` in `path`, or NULL if that is not inside it. Both are absolute. */
static const char *path_within(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_files(const char *folder, const char *part)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (strstr(lower, part) != NULL) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, compare_texts);
    return names;
}

static void report_missing(const attachments_t *attachments, char **value, const char *path)
{
    const char *key = attachments->kind->key;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = list_files(folder, attachments->kind->usual_part);
    const char *slash = strrchr(*value, '/');
    nearest_t nearest = {.typed = slash != NULL ? slash + 1 : *value};
    for (guint i = 0; i < names->len; i++) {
        nearest_offer(&nearest, names->pdata[i]);
    }
    if (nearest.best != NULL) {
        problems_add_at(attachments->problems, value,
                        "%s: there is no file '%s'; did you mean '%.*s%s'?", key, *value,
                        (int)(nearest.typed - *value), *value, nearest.best);
    } else {
        problems_add_at(attachments->problems, value,
                        "%s: there is no file '%s'; the path starts from this file's folder", key,
                        *value);
    }
}

static void report_outside(const attachments_t *attachments, char **value)
{
    problems_add_at(attachments->problems, value, "%s: '%s' is outside the world's folder",
                    attachments->kind->key, *value);
}

char *attachments_name(const attachments_t *attachments, char **value)
{
    g_strdelimit(*value, "\\", '/');
    const char *naming_file = problems_origin(attachments->problems, value).file;
    g_autofree char *beside = g_path_get_dirname(naming_file);
    g_autofree char *base = g_canonicalize_filename(beside, NULL);
    g_autofree char *path = g_canonicalize_filename(*value, base);
    const char *name = path_within(attachments->root, path);
    if (name == NULL) {
        report_outside(attachments, value);
    }
    return g_strdup(name);
}

bool attachments_check(const attachments_t *attachments, char **value, const char *name)
{
    const attachment_kind_t *kind = attachments->kind;
    problems_t *problems = attachments->problems;
    struct stat status;
    g_autofree char *path = g_strconcat(attachments->folder, name, NULL);
    g_autofree char *real = realpath(path, NULL);
    if (real == NULL && errno == ENOENT) {
        report_missing(attachments, value, path);
    } else if (real == NULL || stat(real, &status) != 0) {
        problems_add_at(problems, value, "%s: '%s' cannot be read: %s", kind->key, *value,
                        g_strerror(errno));
    } else if (path_within(attachments->real_root, real) == NULL) {
        report_outside(attachments, value);
    } else if (!S_ISREG(status.st_mode)) {
        problems_add_at(problems, value, "%s: '%s' is not a file", kind->key, *value);
    } else if (status.st_size > kind->kib_max << 10) {
        problems_add_at(problems, value, "%s: '%s' is larger than %d KiB", kind->key, *value,
                        kind->kib_max);
    } else {
        return true;
    }
    return false;
}
