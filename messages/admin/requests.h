/* The admin commands, as operators type them. A new one is a row in requests.c. */
#pragma once

#include "messages/admin.pb-c.h"
#include "messages/arena.h"

/* The request, in `arena`, that `words` spell. NULL, with the right usage, if they spell none. */
Warren__AdminRequest *request_from_words(char *const *words, arena_t *arena, GError **error);

/* The usage of each command, such as "kick PLAYER", ended by NULL. The caller owns them. */
char **request_list_usages(void);

/* The list of commands, for help. The caller owns it. */
char *request_list_commands(void);
