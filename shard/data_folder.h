/* The data folder of a `warren run`, opened: every shard's store, and a directory to match. */
#pragma once

#include "cluster/directory.h"
#include "content/world.h"
#include "storage/store.h"

enum {
    SHARDS_DEFAULT = 2,
};

typedef struct {
    int lock;
    char *cluster;
    GPtrArray *stores; /* By shard. */
    directory_t *directory;
} data_folder_t;

/* Makes shards 0 to `shards` - 1 active, creating the files of those that were not, and begins an
 * epoch on each. It refuses a folder where an active shard is missing or beyond `shards`. With
 * `shards` 0 it takes as many as the folder needs, or SHARDS_DEFAULT. */
data_folder_t *data_folder_open(const char *path, const world_t *world, uint32_t shards,
                                uint32_t workers, GError **error);
void data_folder_close(data_folder_t *folder);
