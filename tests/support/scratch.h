/* A temporary folder that is removed, with all in it, when it is freed. */
#pragma once

#include <glib.h>

typedef struct scratch scratch_t;

scratch_t *scratch_new(void);

/* In /dev/shm, for tests that would otherwise spend their time in fsync. */
scratch_t *scratch_new_in_memory(void);
void scratch_free(scratch_t *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch_t, scratch_free)

/* The path of `name` in the folder; "" is the folder itself. It lasts as long as the folder. */
const char *scratch_path(scratch_t *scratch, const char *name);

/* Writes a file, making the folders on its way, and returns its path. */
const char *scratch_write(scratch_t *scratch, const char *name, const char *text);
