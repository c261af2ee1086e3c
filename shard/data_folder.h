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

/* Creates what is new, and refuses a folder with a shard missing or with more than `shards`.
 * With `shards` 0 it takes as many as the folder has, or SHARDS_DEFAULT. */
data_folder_t *data_folder_open(const char *path, const world_t *world, uint32_t shards,
                                uint32_t workers, GError **error);
void data_folder_close(data_folder_t *folder);
