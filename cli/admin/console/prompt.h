/* The lines of the admin console. On a terminal they have editing, history and completion;
 * otherwise they are read as they come, and nothing is printed. */
#pragma once

#include "cli/admin_target.h"

typedef struct prompt prompt_t;

/* Borrows `target`, which it asks for completions. */
prompt_t *prompt_new(const admin_target_t *target);

void prompt_free(prompt_t *prompt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(prompt_t, prompt_free)

/* The caller owns the line. NULL at the end of the input. */
char *prompt_read(prompt_t *prompt);
