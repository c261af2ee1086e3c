/* A world's scripts: found, read and checked once each. */
#pragma once

#include "content/lua/script_file.h"
#include "messages/arena.h"
#include "messages/content.pb-c.h"
#include "messages/problems.h"

typedef struct shelf shelf_t;

/* Reads every script that `content` names, and rewrites each `script` as a path from the world's
 * folder. `path` is the world's folder or its one file. The scripts last as long as `arena`. */
shelf_t *shelf_read(const char *path, Warren__WorldFile *content, arena_t *arena,
                    problems_t *problems);
void shelf_free(shelf_t *shelf);

/* NULL if `name` is NULL or unknown. */
const script_file_t *shelf_find(const shelf_t *shelf, const char *name);

const script_file_t *const *shelf_list(const shelf_t *shelf, size_t *count);
