/* A line for a bot to type, with placeholders such as `<exit>`, `<1-6>` and `<yes|no>`. */
#pragma once

#include "cli/load/actions.h"

typedef struct stencil stencil_t;

stencil_t *stencil_parse(const char *text, GError **error);

/* `stencil` may be NULL. */
void stencil_free(stencil_t *stencil);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stencil_t, stencil_free)

/* Replaces the text of `line`. False if the situation has nothing for some placeholder. */
bool stencil_fill(const stencil_t *stencil, const situation_t *situation, GString *line);

/* Whether it names something that may be gone, or out of reach, by the time that it is read. */
bool stencil_is_contested(const stencil_t *stencil);
