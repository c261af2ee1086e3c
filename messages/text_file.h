/* Text files, however they were saved. */
#pragma once

#include "messages/problems.h"

enum {
    TEXT_FILE_MIB_MAX = 128
};

typedef struct {
    const char *name;   /* As iconv knows it; NULL for UTF-8. */
    const char *advice; /* What to do about a file that is in another. */
} encoding_t;

/* The whole file as UTF-8 with no NUL, byte order mark or carriage return. NULL, with a problem
 * added, if it cannot be read as that. */
GString *text_file_read(const char *path, encoding_t encoding, problems_t *problems);
