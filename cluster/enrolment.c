#include "cluster/enrolment.h"

#include "cluster/records.h"
#include "messages/clock.h"
#include "messages/errors.h"

enum {
    PATIENCE_MS = (ETCD_LEASE_S + 2) * 1000,
    RETRY_PAUSES = 3,
};

bool enrolment_pause(const enrolment_t *enrolment)
{
    return etcd_link_sleep(etcd_link(enrolment->etcd), ENROLMENT_POLL_MS);
}

static bool bear_with_failure(enrolment_t *enrolment, const GError *problem)
{
    if (!enrolment->is_cut_off && !etcd_link_is_interrupted(etcd_link(enrolment->etcd))) {
        g_message("waiting for etcd: %s", problem->message);
    }
    enrolment->is_cut_off = true;
    enrolment->patient_until_ms = 0;
    return etcd_link_sleep(etcd_link(enrolment->etcd), RETRY_PAUSES * ENROLMENT_POLL_MS);
}

static bool load(enrolment_t *enrolment)
{
    for (;;) {
        g_autoptr(GError) problem = NULL;
        if (etcd_keep_lease(enrolment->etcd, &problem) &&
            etcd_load(enrolment->etcd, "", &problem)) {
            return true;
        }
        if (!bear_with_failure(enrolment, problem)) {
            return false;
        }
    }
}

bool enrolment_read(enrolment_t *enrolment, arena_t *arena, on_record_t *record, GError **error)
{
    if (!load(enrolment)) {
        return false;
    }
    const etcd_t *etcd = enrolment->etcd;
    g_autoptr(GPtrArray) keys = etcd_keys(etcd, "");
    for (guint i = 0; i < keys->len; i++) {
        if (!records_check(etcd, keys->pdata[i], error)) {
            return false;
        }
    }
    *record = (on_record_t){
        .cluster = records_read(etcd, KEY_CLUSTER, arena),
        .roster = records_read(etcd, KEY_ROSTER, arena),
        .shard = records_read(etcd, records_shard_key(enrolment->self->node->shard, arena), arena),
        .listings = records_listings(etcd, arena),
        .placements = records_placements(etcd, arena)};
    return true;
}

bool enrolment_bear_with(enrolment_t *enrolment, const char *reason, GError **error)
{
    if (enrolment->patient_until_ms == 0) {
        enrolment->patient_until_ms = clock_now_ms() + PATIENCE_MS;
        g_message("%s. Waiting %d s, in case it has just died", reason, PATIENCE_MS / 1000);
    }
    if (clock_now_ms() >= enrolment->patient_until_ms) {
        return FAIL(error, "%s", reason);
    }
    return enrolment_pause(enrolment);
}

static bool commit(enrolment_t *enrolment, etcd_txn_t *txn)
{
    g_autoptr(GError) problem = NULL;
    bool is_applied = false;
    if (!etcd_txn_commit(txn, &is_applied, &problem)) {
        bear_with_failure(enrolment, problem);
    }
    return is_applied;
}

void enrolment_found(enrolment_t *enrolment, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster)
{
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(enrolment->etcd);
    etcd_txn_put(txn, KEY_CLUSTER, &cluster->base);
    etcd_txn_put(txn, KEY_ROSTER, &roster->base);
    etcd_txn_delete_all(txn, KEYS_SHARDS);
    etcd_txn_delete_all(txn, KEYS_PLACEMENTS);
    commit(enrolment, txn);
}

bool enrolment_claim(enrolment_t *enrolment, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster, const Warren__ShardRecord *shard)
{
    g_autoptr(arena_t) arena = arena_new();
    const Warren__Node *node = enrolment->self->node;
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(enrolment->etcd);
    /* Each claim rewrites this key, which fails any claim, restore or first placement that was
     * decided without knowing of it. */
    etcd_txn_put(txn, KEY_CLUSTER, &cluster->base);
    etcd_txn_put(txn, KEY_ROSTER, &roster->base);
    etcd_txn_put(txn, records_shard_key(node->shard, arena), &shard->base);
    etcd_txn_put_leased(txn, records_node_key(node->name, arena), &enrolment->self->base);
    return commit(enrolment, txn);
}

bool enrolment_check_gateway(enrolment_t *enrolment, GError **error)
{
    for (;;) {
        g_autoptr(arena_t) arena = arena_new();
        on_record_t record;
        if (!enrolment_read(enrolment, arena, &record, error)) {
            return false;
        }
        const char *mismatch = ownership_find_mismatch(enrolment->self, record.listings, arena);
        if (mismatch == NULL) {
            return true;
        }
        if (!enrolment_bear_with(enrolment, mismatch, error)) {
            return false;
        }
    }
}
