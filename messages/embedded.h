/* Files of the repository that are built into the program: those under the Makefile's EMBEDDED. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;  /* From the top of the repository. */
    const char *bytes; /* A zero follows them. */
    size_t size;
} embedded_t;

/* In the order of their paths. The last entry's path is NULL. */
extern const embedded_t embedded_files[];

/* NULL if there is none. */
const embedded_t *embedded_find(const char *path);
