/* `warren run --watch`: reloads the world when its files are saved.
 *
 * It compares the files' sizes and times a few times a second. Unlike inotify, that has no limit
 * on folders and sees through links and mounts, and it does not care how an editor saves. */
#pragma once

#include "cli/serve/server.h"

/* Returns once a stop signal has come. */
void auto_reload_run(const server_t *server);
