/* What can come next on a line of the console. It is read off the commands' usages, where a word in
 * lower case stands for itself, and one such as ROOM, PLAYER or SHARD for what the server lists. */
#pragma once

#include "cli/admin_target.h"

/* The sorted words that start with the last word of `line`, in any case, and could stand there.
 * The caller owns them. */
GPtrArray *completion_find(const admin_target_t *target, const char *line);
