/* The console's history between runs: warren/admin_history in the user's XDG state folder, with
 * mode 0600. Several consoles can add to it at once. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    PAST_LINES_MAX = 1000,
};

/* The newest, oldest first and ended by NULL. The caller owns them. */
char **past_lines_load(void);

/* It passes over a line that might hold a password: one that mentions a password, starts with a
 * space, or is no command, as when a password is pasted at the prompt. */
bool past_lines_add(const char *line, GError **error);
