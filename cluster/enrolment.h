/* A starting node's dealings with etcd. These block, and wait for etcd for as long as it takes.
 * Once its link is interrupted they return false and set no error. */
#pragma once

#include "cluster/etcd.h"
#include "cluster/ownership.h"

enum {
    ENROLMENT_POLL_MS = 100,
};

/* The rest starts zeroed. */
typedef struct {
    etcd_t *etcd;
    const Warren__Listing *self;
    bool is_cut_off;
    int64_t patient_until_ms;
} enrolment_t;

/* Reads the record afresh, into `arena`. */
bool enrolment_read(enrolment_t *enrolment, arena_t *arena, on_record_t *record, GError **error);

/* Sleeps for ENROLMENT_POLL_MS. */
bool enrolment_pause(const enrolment_t *enrolment);

/* Pauses for VERDICT_WAIT. Fails with `reason` once a dead node's lease would have run out. */
bool enrolment_bear_with(enrolment_t *enrolment, const char *reason, GError **error);

/* These two apply only if the record is still as last read, and otherwise call for a new verdict.
 * The first replaces the whole record. */
void enrolment_found(enrolment_t *enrolment, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster);
bool enrolment_claim(enrolment_t *enrolment, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster, const Warren__ShardRecord *shard);

/* All that a gateway needs: etcd answers, and the listed nodes speak its protocol. */
bool enrolment_check_gateway(enrolment_t *enrolment, GError **error);
