#include "cli/admin/console/past_lines.h"

#include "messages/admin/requests.h"
#include "messages/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FOLDER_MODE = 0700,
    FILE_MODE = 0600,
};

static char *find_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "warren", "admin_history", NULL);
}

char **past_lines_load(void)
{
    g_autofree char *path = find_path();
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return g_new0(char *, 1);
    }
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    guint count = g_strv_length(lines);
    char **newest = lines + (count > PAST_LINES_MAX ? count - PAST_LINES_MAX : 0);
    /* Seldom, because a rewrite can lose a line that another console adds meanwhile. */
    if (count > 2 * PAST_LINES_MAX) {
        g_autofree char *joined = g_strjoinv("\n", newest);
        g_autofree char *kept = g_strconcat(joined, "\n", NULL);
        g_file_set_contents_full(path, kept, -1, G_FILE_SET_CONTENTS_CONSISTENT, FILE_MODE, NULL);
    }
    return g_strdupv(newest);
}

static bool starts_with_a_command(const char *line)
{
    size_t length = strcspn(line, " \t");
    g_auto(GStrv) usages = request_list_usages();
    for (char **usage = usages; *usage != NULL; usage++) {
        if (strcspn(*usage, " ") == length && g_ascii_strncasecmp(*usage, line, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool append(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, FOLDER_MODE) != 0) {
        return false;
    }
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW, FILE_MODE);
    if (file < 0) {
        return false;
    }
    size_t size = strlen(text);
    bool is_written = fchmod(file, FILE_MODE) == 0 && write(file, text, size) == (ssize_t)size;
    return close(file) == 0 && is_written;
}

bool past_lines_add(const char *line, GError **error)
{
    if (!starts_with_a_command(line) || strcasestr(line, "passw") != NULL) {
        return true;
    }
    g_autofree char *path = find_path();
    g_autofree char *text = g_strconcat(line, "\n", NULL);
    return append(path, text) ||
           FAIL(error, "cannot keep the history in %s: %s", path, g_strerror(errno));
}
