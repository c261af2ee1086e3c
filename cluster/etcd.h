/* A local copy of one prefix of etcd, which a watch keeps fresh and transactions change.
 * Keys are given without the prefix.
 *
 * Threads: it belongs to one thread at a time. */
#pragma once

#include "cluster/etcd_link.h"

#include <protobuf-c/protobuf-c.h>

enum {
    ETCD_LEASE_S = 4,
};

typedef struct etcd etcd_t;

/* Borrows `options`, which have been checked. */
etcd_t *etcd_new(const etcd_options_t *options);
void etcd_free(etcd_t *etcd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(etcd_t, etcd_free)

/* For waiting and interrupting. */
etcd_link_t *etcd_link(etcd_t *etcd);

/* Replaces the copy with the keys that start with `start`, as they are now. Ends the watch. */
bool etcd_load(etcd_t *etcd, const char *start, GError **error);

/* Takes what the watch has seen. If there is none, or it broke, loads all and starts another. */
bool etcd_follow(etcd_t *etcd, GError **error);

/* NULL if the key is absent. It lasts until the next call that can fail. */
GBytes *etcd_get(const etcd_t *etcd, const char *key);

/* These two return arrays of keys, which the caller owns. The second has those that were put or
 * deleted since it was last called; a load counts as both for every key. */
GPtrArray *etcd_keys(const etcd_t *etcd, const char *start);
GPtrArray *etcd_take_changes(etcd_t *etcd);

/* It rises whenever etcd may have gone back in time, or been emptied. */
uint64_t etcd_load_count(const etcd_t *etcd);

/* Renews this client's lease, or gets a new one if it has none or that has run out. */
bool etcd_keep_lease(etcd_t *etcd, GError **error);
bool etcd_revoke_lease(etcd_t *etcd, GError **error);

/* --- Transactions. One applies only if each key that it requires or puts is as the copy has it,
 * so one that is repeated after a timeout applies at most once. --- */

typedef struct etcd_txn etcd_txn_t;

etcd_txn_t *etcd_txn_new(etcd_t *etcd);
void etcd_txn_free(etcd_txn_t *txn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(etcd_txn_t, etcd_txn_free)

void etcd_txn_require(etcd_txn_t *txn, const char *key);
void etcd_txn_put(etcd_txn_t *txn, const char *key, const ProtobufCMessage *value);
void etcd_txn_put_leased(etcd_txn_t *txn, const char *key, const ProtobufCMessage *value);

/* The copy shows this only after the next load. */
void etcd_txn_delete_all(etcd_txn_t *txn, const char *start);

bool etcd_txn_is_empty(const etcd_txn_t *txn);

/* Whether to leave further keys to another transaction, for the sake of etcd's limits. */
bool etcd_txn_is_full(const etcd_txn_t *txn);

/* Applied or not, the copy then has those keys as etcd does. After an error the outcome is
 * unknown until etcd_follow has read it back. */
bool etcd_txn_commit(etcd_txn_t *txn, bool *is_applied, GError **error);
