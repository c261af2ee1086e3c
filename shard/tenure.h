/* How a process comes to serve one shard of a cluster. It takes the file's lock, judges the file
 * against etcd, commits a new epoch to the file, and only then claims that epoch in etcd. So the
 * true file is never behind the record, wherever a crash falls.
 *
 * Both steps block. If etcd's link is interrupted they return false and set no error. */
#pragma once

#include "cluster/agent.h"
#include "shard/edition.h"
#include "storage/store.h"

typedef struct tenure tenure_t;

/* Everything is borrowed. */
typedef struct {
    const char *folder;
    edition_t *edition;
    etcd_t *etcd;
    Warren__Listing *self; /* The tenure fills in its world. */
    directory_t *directory;
} tenure_options_t;

tenure_t *tenure_new(const tenure_options_t *options);

/* Releases the lock. `tenure` may be NULL. */
void tenure_free(tenure_t *tenure);

/* Opens the shard's file, or creates it. It waits as a standby while another process has it. */
bool tenure_lock(tenure_t *tenure, GError **error);

/* Begins an epoch, and fills the directory with what the file and etcd know. */
bool tenure_claim(tenure_t *tenure, GError **error);

/* These are for after the claim. */
store_t *tenure_store(const tenure_t *tenure);
const shard_duties_t *tenure_duties(const tenure_t *tenure);
