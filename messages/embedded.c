#include "messages/embedded.h"

#include <string.h>

const embedded_t *embedded_find(const char *path)
{
    for (const embedded_t *file = embedded_files; file->path != NULL; file++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}
