#include "cluster/admission.h"

#include "cluster/records.h"
#include "messages/clock.h"
#include "messages/errors.h"

enum {
    PATIENCE_MS = (ETCD_LEASE_S + 2) * 1000,
    RETRY_PAUSES = 3,
};

bool admission_pause(const admission_t *admission)
{
    return etcd_link_sleep(etcd_link(admission->etcd), ADMISSION_POLL_MS);
}

static bool bear_with_failure(admission_t *admission, const GError *problem)
{
    if (!admission->is_cut_off && !etcd_link_is_interrupted(etcd_link(admission->etcd))) {
        g_message("waiting for etcd: %s", problem->message);
    }
    admission->is_cut_off = true;
    admission->patient_until_ms = 0;
    return etcd_link_sleep(etcd_link(admission->etcd), RETRY_PAUSES * ADMISSION_POLL_MS);
}

static bool load(admission_t *admission)
{
    for (;;) {
        g_autoptr(GError) problem = NULL;
        if (etcd_keep_lease(admission->etcd, &problem) &&
            etcd_load(admission->etcd, "", &problem)) {
            return true;
        }
        if (!bear_with_failure(admission, problem)) {
            return false;
        }
    }
}

bool admission_read(admission_t *admission, arena_t *arena, on_record_t *record, GError **error)
{
    if (!load(admission)) {
        return false;
    }
    const etcd_t *etcd = admission->etcd;
    g_autoptr(GPtrArray) keys = etcd_keys(etcd, "");
    for (guint i = 0; i < keys->len; i++) {
        if (!records_check(etcd, keys->pdata[i], error)) {
            return false;
        }
    }
    *record = (on_record_t){
        .cluster = records_read(etcd, KEY_CLUSTER, arena),
        .roster = records_read(etcd, KEY_ROSTER, arena),
        .shard = records_read(etcd, records_shard_key(admission->self->node->shard, arena), arena),
        .listings = records_listings(etcd, arena),
        .placements = records_placements(etcd, arena)};
    return true;
}

bool admission_bear_with(admission_t *admission, const char *reason, GError **error)
{
    if (admission->patient_until_ms == 0) {
        admission->patient_until_ms = clock_now_ms() + PATIENCE_MS;
        g_message("%s. Waiting %d s, in case it has just died", reason, PATIENCE_MS / 1000);
    }
    if (clock_now_ms() >= admission->patient_until_ms) {
        return FAIL(error, "%s", reason);
    }
    return admission_pause(admission);
}

static bool commit(admission_t *admission, etcd_txn_t *txn)
{
    g_autoptr(GError) problem = NULL;
    bool is_applied = false;
    if (!etcd_txn_commit(txn, &is_applied, &problem)) {
        bear_with_failure(admission, problem);
    }
    return is_applied;
}

void admission_found(admission_t *admission, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster)
{
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(admission->etcd);
    etcd_txn_put(txn, KEY_CLUSTER, &cluster->base);
    etcd_txn_put(txn, KEY_ROSTER, &roster->base);
    etcd_txn_delete_all(txn, KEYS_SHARDS);
    etcd_txn_delete_all(txn, KEYS_PLACEMENTS);
    commit(admission, txn);
}

bool admission_claim(admission_t *admission, const Warren__ClusterRecord *cluster,
                     const Warren__Roster *roster, const Warren__ShardRecord *shard)
{
    g_autoptr(arena_t) arena = arena_new();
    const Warren__Node *node = admission->self->node;
    g_autoptr(etcd_txn_t) txn = etcd_txn_new(admission->etcd);
    /* Each claim rewrites this key, which fails any claim, restore or first placement that was
     * decided without knowing of it. */
    etcd_txn_put(txn, KEY_CLUSTER, &cluster->base);
    etcd_txn_put(txn, KEY_ROSTER, &roster->base);
    etcd_txn_put(txn, records_shard_key(node->shard, arena), &shard->base);
    etcd_txn_put_leased(txn, records_node_key(node->name, arena), &admission->self->base);
    return commit(admission, txn);
}

bool admission_admit_gateway(admission_t *admission, GError **error)
{
    for (;;) {
        g_autoptr(arena_t) arena = arena_new();
        on_record_t record;
        if (!admission_read(admission, arena, &record, error)) {
            return false;
        }
        const char *mismatch = ownership_find_mismatch(admission->self, record.listings, arena);
        if (mismatch == NULL) {
            return true;
        }
        if (!admission_bear_with(admission, mismatch, error)) {
            return false;
        }
    }
}
