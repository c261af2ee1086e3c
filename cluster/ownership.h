/* Whether a process may serve a shard from a file, judged by what etcd records and what the file
 * says. These functions are pure. The file's lock keeps two processes from sharing one file; this
 * keeps two files from standing for one shard. */
#pragma once

#include "messages/arena.h"
#include "messages/etcd.pb-c.h"

#include <stdbool.h>

/* What is not on record is NULL. */
typedef struct {
    const Warren__ClusterRecord *cluster;
    const Warren__Roster *roster;
    const Warren__ShardRecord *shard;
    Warren__Listing *const *listings; /* Never NULL, but ended by it. */
    const Warren__Placements *placements;
} on_record_t;

typedef struct {
    const char *path;
    const char *file; /* What tells it from its copies. NULL if there is no file yet. */
    uint64_t epoch;
    uint64_t batch;
    const Warren__Placements *holdings; /* NULL until the file is open. */

    /* Where there is no file, the other shards' files in its folder give these, if any. */
    const char *cluster;
    const char *lineage;
    const Warren__Roster *roster;
    bool is_unstarted_backup;
} on_file_t;

typedef enum {
    VERDICT_REFUSE,
    VERDICT_WAIT,    /* For a listed node that may be dead. If its lease is renewed, refuse. */
    VERDICT_FOUND,   /* Put the file's cluster, or a new one, on record. Then judge again. */
    VERDICT_RESTORE, /* The same, in place of all that is on record. */
    VERDICT_SERVE,   /* Commit `epoch` to the file, and then to the record. */
} verdict_kind_t;

typedef struct {
    verdict_kind_t kind;
    uint64_t epoch;
    const char *reason; /* For a refusal or a wait. It says what to do. */
} verdict_t;

/* `self` is the listing that the shard would have. Reasons are in `arena`. */
verdict_t ownership_judge(const on_record_t *record, const on_file_t *file,
                          const Warren__Listing *self, arena_t *arena);

/* Why two nodes cannot be in one cluster, or NULL if they can. */
const char *ownership_mismatch(const Warren__Listing *self, const Warren__Listing *other,
                               arena_t *arena);

/* The first such reason among the listings of other nodes. */
const char *ownership_find_mismatch(const Warren__Listing *self, Warren__Listing *const *listings,
                                    arena_t *arena);

/* Why a shard that serves `cluster` as `own` must stop, or NULL if it may go on. */
const char *ownership_loss(const on_record_t *record, const char *cluster,
                           const Warren__ShardRecord *own, arena_t *arena);

/* NULL if the shard is no member. `roster` may be NULL. */
const Warren__Member *roster_find(const Warren__Roster *roster, uint32_t shard);
