/* Finds a world's files and merges them, unchecked, into one message. */
#pragma once

#include "messages/arena.h"
#include "messages/content.pb-c.h"
#include "messages/problems.h"

#include <fts.h>

enum {
    WORLD_FILES_MAX = 200000,
    WORLD_MIB_MAX = 1024,
};

typedef struct sources sources_t;

/* Reads the folder or file at `path` into `content`, which is empty. */
sources_t *sources_read(const char *path, arena_t *arena, Warren__WorldFile *content,
                        problems_t *problems);
void sources_free(sources_t *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sources_t, sources_free)

/* Whether a part that could not be read may define `id`. Calling that id unknown would mislead. */
bool sources_may_hide(const sources_t *sources, const char *id);

/* Whether a file of this name holds definitions. */
bool sources_is_world_file(const char *name);

/* Whether a file or folder is passed over. What lies directly in the world's folder has depth 1. */
bool sources_is_skipped(const char *name, int depth);

/* As fts_open, for one path. It follows links, and gives each folder in the order of its names. */
FTS *sources_open_tree(const char *path);
