/* A starting node's dealings with etcd. These block, and wait for etcd for as long as it takes.
 * Once its link is interrupted they return false and set no error. */
#pragma once

#include "cluster/etcd.h"
#include "cluster/ownership.h"

enum {
    ADMISSION_POLL_MS = 100,
};

/* The rest starts zeroed. */
typedef struct {
    etcd_t *etcd;
    const Warren__Listing *self;
    bool is_cut_off;
    int64_t patient_until_ms;
} admission_t;

/* Reads the record afresh, into `arena`. */
bool admission_read(admission_t *admission, arena_t *arena, on_record_t *record, GError **error);

/* Sleeps for ADMISSION_POLL_MS. */
bool admission_pause(const admission_t *admission);

/* Pauses for VERDICT_WAIT. Fails with `reason` once a dead node's lease would have run out. */
bool admission_bear_with(admission_t *admission, const char *reason, GError **error);

/* These two apply only if the record is still as last read, and otherwise call for a new verdict.
 * The first replaces the whole record. */
void admission_found(admission_t *admission, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster);
bool admission_claim(admission_t *admission, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster, const Warren__ShardRecord *shard);

/* All that a gateway needs: etcd answers, and the listed nodes speak its protocol. */
bool admission_admit_gateway(admission_t *admission, GError **error);
