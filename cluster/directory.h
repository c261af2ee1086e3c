/* Who is where, as far as this process knows: the running nodes, the roster of shards, and the
 * shard of each actor. It only routes; a shard's file is the truth about what the shard owns.
 *
 * Threads: any thread may call anything. Strings that it returns last for ever. */
#pragma once

#include "messages/arena.h"
#include "messages/cluster.pb-c.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct directory directory_t;

directory_t *directory_new(void);
void directory_free(directory_t *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(directory_t, directory_free)

/* It rises with every change, so a station can see cheaply at each turn whether to look again. */
uint64_t directory_version(const directory_t *directory);

/* The eventfd is written after every change. */
void directory_add_listener(directory_t *directory, int eventfd);
void directory_remove_listener(directory_t *directory, int eventfd);

/* `greeting` may be NULL. */
void directory_set_world(directory_t *directory, const char *name, const char *greeting);
const char *directory_world_name(const directory_t *directory);
const char *directory_greeting(const directory_t *directory);

/* The digest of the world that this process serves. It is NULL in a gateway, and may be before the
 * first reload. The copy is in `arena`. */
void directory_set_digest(directory_t *directory, const char *digest);
char *directory_digest(const directory_t *directory, arena_t *arena);

/* --- Nodes. etcd lists them, and the bus tells whether they answer. --- */

typedef struct {
    Warren__Node *node;
    bool is_local;
    bool is_reachable;
} known_node_t;

/* A node of this process. It is always reachable. */
void directory_add_local_node(directory_t *directory, const Warren__Node *node);

/* A mailbox of this process that belongs to no node. */
void directory_add_local_mailbox(directory_t *directory, const char *mailbox);

/* A node that is new, or has a higher epoch, counts as reachable until the bus says otherwise.
 * Local nodes and lower epochs are ignored. */
void directory_list_node(directory_t *directory, const Warren__Node *node);

/* A node is forgotten once it is neither listed nor reachable. So play goes on without etcd. */
void directory_unlist_node(directory_t *directory, const char *name);
void directory_set_reachable(directory_t *directory, const char *name, uint64_t epoch,
                             bool is_reachable);

/* Copies in `arena`, sorted by name. */
known_node_t *directory_nodes(const directory_t *directory, arena_t *arena, size_t *count);

/* 0 while the shard is unreachable. Otherwise a number that changes whenever it comes back. */
uint64_t directory_shard_life(const directory_t *directory, uint32_t shard);

/* --- The roster. --- */

void directory_merge_roster(directory_t *directory, const Warren__Roster *roster);

/* Makes a shard a member, drained or not. */
void directory_set_member(directory_t *directory, uint32_t shard, bool is_drained);

/* A copy in `arena`, sorted by shard. */
Warren__Roster *directory_roster(const directory_t *directory, arena_t *arena);

/* It rises with every change of the roster. */
uint64_t directory_roster_version(const directory_t *directory);

/* Whether the shard is a member that has not been drained. */
bool directory_is_active(const directory_t *directory, uint32_t shard);

/* Finds the first active shard that is unreachable. */
bool directory_find_down_shard(const directory_t *directory, uint32_t *shard);

/* --- Placements. One is only ever replaced by a higher generation. --- */

typedef struct {
    uint32_t shard;
    uint64_t generation;
} placement_t;

/* False if `address` has not been placed. */
bool directory_placement(const directory_t *directory, const char *address, placement_t *placement);
bool directory_shard_of(const directory_t *directory, const char *address, uint32_t *shard);

bool directory_has_placements_on(const directory_t *directory, uint32_t shard);

/* Calls `visit` for each placement, in no order. It must not use the directory. */
typedef void (*placement_visitor_t)(void *context, const char *address, placement_t placement);
void directory_visit_placements(const directory_t *directory, placement_visitor_t visit,
                                void *context);

/* Takes a fact from a shard's file or a finished move. News stays unpublished until imported. */
void directory_learn(directory_t *directory, const char *address, placement_t placement);

/* Takes what is on record. */
void directory_import(directory_t *directory, const Warren__Placements *placements);

/* Forgets all but these. Only for a gateway, which knows nothing that is not on record. */
void directory_replace_placements(directory_t *directory, const Warren__Placements *placements);

/* In `arena`, sorted by address. */
Warren__Placements *directory_export(const directory_t *directory, arena_t *arena);
Warren__Placements *directory_unpublished(const directory_t *directory, arena_t *arena);

/* Asks for an actor to be given its first placement. */
void directory_want(directory_t *directory, const char *address);

/* The addresses that are wanted and still unplaced. The caller owns the array. */
GPtrArray *directory_wanted(const directory_t *directory);

/* --- How this process stands with etcd. --- */

typedef enum {
    RECORD_EMBEDDED, /* There is no etcd, and the shards' files are the only record of moves. */
    RECORD_CUT_OFF,
    RECORD_IN_TOUCH,
} record_state_t;

/* `roster_version` is that of the last roster known to be wholly on record. */
void directory_set_record_state(directory_t *directory, record_state_t state,
                                uint64_t roster_version);
record_state_t directory_record_state(const directory_t *directory);

/* Whether all that this process knows of placements and the roster is on record. */
bool directory_is_published(const directory_t *directory);

/* --- Routing. --- */

/* The mailbox that takes envelopes for `address`, or NULL if it is unreachable. An actor with no
 * placement goes to any worker, which has it placed. */
const char *directory_route(const directory_t *directory, const char *address);

/* The worker that would host the actor on `shard`, or NULL if that is unreachable. */
const char *directory_worker_for(const directory_t *directory, const char *address, uint32_t shard);

/* Whether `mailbox` is one of this process's. */
bool directory_is_local(const directory_t *directory, const char *mailbox);

/* The name of the node in another process that has `mailbox`, or NULL. */
const char *directory_remote_node_of(const directory_t *directory, const char *mailbox);

enum {
    MAILBOXES_STORES = 1,
    MAILBOXES_WORKERS = 2,
    MAILBOXES_GATEWAYS = 4,
    MAILBOXES_LOCAL_ONLY = 8,
};

/* The reachable mailboxes of those kinds, in a fixed order. The caller owns the array. */
GPtrArray *directory_mailboxes(const directory_t *directory, unsigned kinds);
