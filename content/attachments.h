/* Finds the files that definitions name, such as scripts and images, and keeps them inside the
 * world's folder. */
#pragma once

#include "messages/problems.h"

typedef struct {
    const char *key;        /* That names such a file, for problems. */
    const char *usual_part; /* Of such files' names, in lower case, for suggestions. */
    int kib_max;
} attachment_kind_t;

typedef struct {
    const attachment_kind_t *kind;
    char *folder;    /* As the user spelled it, with a slash at the end; or "". */
    char *root;      /* The same as an absolute path, */
    char *real_root; /* and with links resolved. */
    problems_t *problems;
} attachments_t;

/* `world_path` is a folder or one file. Borrows `kind` and `problems`. */
attachments_t *attachments_new(const char *world_path, const attachment_kind_t *kind,
                               problems_t *problems);
void attachments_free(attachments_t *attachments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(attachments_t, attachments_free)

/* `*value` is a path from the file that it was read from. Returns the path from the world's
 * folder, which the caller owns; or NULL, having reported that it leads outside. */
char *attachments_name(const attachments_t *attachments, char **value);

/* Whether that name is of a file that may be read. If not, it reports why at `value`. */
bool attachments_check(const attachments_t *attachments, char **value, const char *name);
