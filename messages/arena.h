/* Memory that is freed all at once. An arena belongs to one thread at a time. */
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct arena arena_t;

arena_t *arena_new(void);
void arena_free(arena_t *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arena_t, arena_free)

/* Zeroed, and aligned for any field of a message. Never NULL. */
void *arena_alloc(arena_t *arena, size_t size);

/* As arena_alloc, but not zeroed. */
void *arena_alloc_raw(arena_t *arena, size_t size);

char *arena_strdup(arena_t *arena, const char *text);
char *arena_printf(arena_t *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Ends the life of everything allocated so far. */
void arena_reset(arena_t *arena);
