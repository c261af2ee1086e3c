/* The browser client's files, which are built into the program from gateway/web/.
 *
 * Threads: any. */
#pragma once

#include <glib.h>

typedef struct {
    const char *type;
    char *tag; /* For ETag, with its quotes. */
    GBytes *content;
} web_file_t;

/* `path` is a URL's. One that ends in a slash means index.html. NULL if there is none. */
const web_file_t *web_file_find(const char *path);

/* The media type that the end of a name stands for. */
const char *web_file_type(const char *name);
