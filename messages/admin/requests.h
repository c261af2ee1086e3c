/* The admin commands, as operators and staff type them. A new one is a row in requests.c. */
#pragma once

#include "messages/admin.pb-c.h"
#include "messages/arena.h"

#include <stdbool.h>

#define REQUEST_NOT_IN_GAME "That cannot be done from inside the game."

/* The request, in `arena`, that `words` spell. NULL, with the right usage, if they spell none. */
Warren__AdminRequest *request_from_words(char *const *words, arena_t *arena, GError **error);

/* The usage of each command, such as "kick PLAYER", ended by NULL. The caller owns them. */
char **request_list_usages(void);

/* The list of commands, for help. The caller owns it. */
char *request_list_commands(void);

/* The commands that a role allows, in `arena`. */
Warren__Help *request_help_for(Warren__Staff__Rank role, arena_t *arena);

typedef struct {
    const char *words;
    Warren__Staff__Rank least_rank;
    bool is_change; /* If so, it is logged. */
} request_terms_t;

/* A request that is no command, such as a bot's login, is for operators and is not logged. */
request_terms_t request_terms(const Warren__AdminRequest *request);
