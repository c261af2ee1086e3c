/* Who is where: the shard of each actor, and the mailboxes that exist. It only routes; a
 * shard's file is the truth about what the shard owns.
 *
 * Threads: one thread builds it, and after that any thread may read it. */
#pragma once

#include "messages/arena.h"
#include "messages/stored.pb-c.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct directory directory_t;

/* `greeting` may be NULL. */
directory_t *directory_new(const char *world_name, const char *greeting);
void directory_free(directory_t *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(directory_t, directory_free)

/* Adds the next shard, counting from 0, with its store and workers. */
void directory_add_shard(directory_t *directory, uint32_t workers);

/* Adds a gateway or an admin desk. */
void directory_add_mailbox(directory_t *directory, const char *address);

void directory_place(directory_t *directory, const char *address, uint32_t shard);

/* All placements, sorted. The result is in `arena`, and borrows from the directory. */
Warren__Placements *directory_export(const directory_t *directory, arena_t *arena);

/* The directory must already have as many shards. */
void directory_import(directory_t *directory, const Warren__Placements *placements);

const char *directory_world_name(const directory_t *directory);
const char *directory_greeting(const directory_t *directory);
uint32_t directory_shard_count(const directory_t *directory);

/* The mailbox that takes envelopes for `address`, or NULL if nobody does. */
const char *directory_route(const directory_t *directory, const char *address);

/* False if `address` has not been placed. */
bool directory_shard_of(const directory_t *directory, const char *address, uint32_t *shard);

/* Arrays of mailbox names, in the order added. */
const GPtrArray *directory_stores(const directory_t *directory);
const GPtrArray *directory_workers(const directory_t *directory);
const GPtrArray *directory_gateways(const directory_t *directory);
