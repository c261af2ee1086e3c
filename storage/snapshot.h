/* A shard's file as it was at one commit, copied a slice at a time while commits go on.
 *
 * The copy is a file with no name in the shard's folder, so no crash can leave it behind. */
#pragma once

#include "storage/store.h"

typedef struct snapshot snapshot_t;

/* Opens a read transaction on a connection of its own. */
snapshot_t *snapshot_take(const store_t *store, GError **error);
void snapshot_free(snapshot_t *snapshot);

/* The roster that the file had. */
Warren__Roster *snapshot_roster(const snapshot_t *snapshot);

/* Copies a little more. The last slice ends the read transaction. After a failure, only
 * snapshot_free may be called. */
bool snapshot_copy_slice(snapshot_t *snapshot, GError **error);
bool snapshot_is_copied(const snapshot_t *snapshot);

/* These two are for a whole copy. A chunk is in `arena`, and is empty past the end. */
uint64_t snapshot_size(const snapshot_t *snapshot);
bool snapshot_read(const snapshot_t *snapshot, uint64_t offset, arena_t *arena,
                   ProtobufCBinaryData *chunk, GError **error);

/* Turns a copy that has been saved at `path` into a file of an unstarted backup, with a new
 * cluster id and the roster of the cut, and syncs it. */
bool snapshot_stamp(const char *path, const char *cluster, const Warren__Roster *roster,
                    GError **error);
