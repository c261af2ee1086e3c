/* What the directory's files share. */
#pragma once

#include "cluster/directory.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    Warren__Node *node;
    const char *name;     /* Interned, as are the mailboxes. */
    GPtrArray *mailboxes; /* A shard's workers by number, then its store and its desk. */
    bool is_local;
    bool is_listed;
    uint64_t life; /* 0 while it is unreachable. */
} node_entry_t;

struct directory {
    pthread_rwlock_t lock;
    atomic_uint_fast64_t version;
    GArray *listeners;
    const char *world_name;
    char *digest;
    const char *greeting;

    GTree *nodes;          /* By name. */
    GHashTable *shards;    /* The same entries, by shard. */
    GHashTable *mailboxes; /* The entry that has each; NULL for a local one of no node. */

    GArray *roster; /* Of Warren__Member, sorted. */
    atomic_uint_fast64_t roster_version;

    GHashTable *placements; /* placement_t, by address. */
    GHashTable *unpublished;
    GHashTable *wanted;
    record_state_t record_state;
    uint64_t published_roster_version;
};

void directory_lock_to_read(const directory_t *directory);
void directory_lock_to_write(directory_t *directory);
void directory_unlock(const directory_t *directory);

/* Ends a write, and tells the listeners if it changed anything. */
void directory_unlock_after(directory_t *directory, bool has_changed);

void node_entry_free(void *data);

/* NULL unless the shard is reachable. The lock must be held. */
const node_entry_t *directory_live_shard(const directory_t *directory, uint32_t shard);
