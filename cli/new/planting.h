/* Writes a tree of files into a new or empty folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `files` holds each text by its path in the folder. After a failure, all that was made is gone. */
bool planting_write(const char *folder, GHashTable *files, GError **error);
