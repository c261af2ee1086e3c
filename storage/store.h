/* One shard's SQLite file. docs/storage.md describes its tables.
 *
 * Threads: a store belongs to one thread at a time. */
#pragma once

#include "messages/arena.h"
#include "messages/bus.pb-c.h"
#include "messages/config.pb-c.h"
#include "messages/stored.pb-c.h"
#include "storage/schema.h"

#include <stdbool.h>

typedef struct store store_t;

/* Which file this is. store_open looks only at `cluster`, `lineage` and `shard`. */
typedef struct {
    const char *cluster;
    const char *lineage; /* The first cluster id, which backups keep. NULL means `cluster`. */
    uint32_t shard;
    uint64_t epoch;
    uint64_t batch;
    bool is_unstarted_backup;
    Warren__Roster *roster; /* Never NULL from store_identify. Empty before the first epoch. */
} store_identity_t;

/* "DIR/shard-N.db". The caller owns it. */
char *store_path(const char *folder, uint32_t shard);

/* Reads an existing file's identity without changing the file. Its parts are in `arena`.
 * `identity->cluster` is NULL if there is no file, or if its creation never finished. */
bool store_identify(const char *path, arena_t *arena, store_identity_t *identity, GError **error);

/* Opens the file for writing, creating or migrating it as needed, and locks it. A file that is
 * newer, not Warren's, locked, or another shard's or cluster's is refused untouched. */
store_t *store_open(const char *path, const store_identity_t *identity, GError **error);
void store_close(store_t *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store_t, store_close)

/* The path that it was opened with. */
const char *store_file(const store_t *store);

/* Whether a server or an audit has the file's lock. That can change at any moment, so false after
 * a failed store_open does not prove that the lock was not the cause. */
bool store_is_locked(const char *path);

/* What store_open fixes for itself. */
typedef struct {
    const schema_t *schema;
    /* A log that cannot be emptied, as while a reader stays open, stops commits at this size. */
    int log_pages_max;
} store_options_t;

store_t *store_open_with(const char *path, const store_identity_t *identity,
                         const store_options_t *options, GError **error);

/* Commits the epoch and the roster, and clears the backup mark. It comes before any commit. */
bool store_begin_epoch(store_t *store, uint64_t epoch, const Warren__Roster *roster,
                       GError **error);

/* The number of the last batch that is durable. Any thread may ask. */
uint64_t store_batch(const store_t *store);

/* Makes the writes durable, in order and as one transaction with the next batch number.
 * After a failure nobody knows whether they took effect: the next call must pass the same
 * writes, and applies them only if they did not. Reads go on working meanwhile. */
bool store_commit(store_t *store, const Warren__ActorWrite *writes, size_t count, GError **error);

/* As store_commit. Unless `roster` is NULL, it replaces the file's in the same transaction. */
bool store_commit_with_roster(store_t *store, const Warren__ActorWrite *writes, size_t count,
                              const Warren__Roster *roster, GError **error);

/* A commit may leave the write-ahead log long. If the caller finds no moment to fold it into the
 * file, the first commit after it reaches 16 MiB does. */
bool store_is_log_long(const store_t *store);

/* A failure loses nothing: the log grows on, and counts as long again after the next commit. */
bool store_fold_long_log(store_t *store, GError **error);

/* All of an actor's rows, in `arena`, even if it has left. NULL if any of them cannot be read.
 * Its ledger entries come only if it has left, since only a move needs them. */
Warren__Rows *store_load(store_t *store, const char *actor, arena_t *arena, GError **error);

/* Has the next commits prune the ledger, a slice each, as of `now_ms`. Borrows `limits`; NULL,
 * as at first, keeps everything. */
void store_set_retention(store_t *store, const Warren__LedgerConfig *limits, int64_t now_ms);

/* Whether the ledger has too many entries, or any that has been too old for `grace_ms`. */
bool store_needs_pruning(store_t *store, int64_t grace_ms);

/* The item's first entry and its `newest` others, as far as they are here, in no order. */
Warren__LedgerExtract *store_history(store_t *store, const char *item, uint32_t newest,
                                     arena_t *arena, GError **error);

/* In `ledgers`, each room that lives here and has entries. */
Warren__Loads *store_ledger_sizes(store_t *store, arena_t *arena, GError **error);

/* Sets `*actor` to the address, in `arena`, of the resident that has the entity, or NULL. */
bool store_find(store_t *store, const char *entity, arena_t *arena, char **actor, GError **error);

/* Sets `*is_carried` to whether an unacknowledged letter has the entity. It reads all the mail. */
bool store_find_in_mail(store_t *store, const char *entity, bool *is_carried, GError **error);

/* In `arena`, by address: each actor that lives here, on this shard, and each that has left, on
 * the shard that it went to. */
Warren__Placements *store_holdings(store_t *store, arena_t *arena, GError **error);

#define STORE_NO_ALARM INT64_MAX

typedef struct {
    int64_t at_ms;
    const char *actor;
} stored_alarm_t;

/* The first alarms that come after `after`, by time and then by address, of the actors that live
 * here. The caller owns the array of stored_alarm_t, whose strings are in `arena`. */
GArray *store_alarms(store_t *store, stored_alarm_t after, size_t count_max, arena_t *arena,
                     GError **error);

/* Gives STORE_NO_ALARM if the actor has none, or has left. */
bool store_alarm_of(store_t *store, const char *actor, int64_t *at_ms, GError **error);

/* The addresses of the actors with unacknowledged mail or an unconfirmed departure. The caller
 * owns the array of strings. */
GPtrArray *store_list_senders(store_t *store, GError **error);
