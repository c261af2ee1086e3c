/* From the directory into etcd. */
#include "cluster/agent_state.h"
#include "cluster/ownership.h"
#include "cluster/records.h"
#include "messages/address.h"
#include "messages/clock.h"

enum {
    RECORD_BATCH_EVERY_MS = 900, /* So that each renewal of the lease finds it due. */
};

static void plan_listing(agent_t *agent, etcd_txn_t *txn)
{
    const char *key = records_node_key(agent->self.node->name, agent->scratch);
    if (!agent->is_stopping && !records_match(agent->etcd, key, &agent->self.base)) {
        etcd_txn_put_leased(txn, key, &agent->self.base);
    }
}

static void plan_roster(agent_t *agent, etcd_txn_t *txn)
{
    uint64_t version = directory_roster_version(agent->directory);
    const Warren__Roster *known = directory_roster(agent->directory, agent->scratch);
    const Warren__Roster *recorded = records_read(agent->etcd, KEY_ROSTER, agent->scratch);
    for (size_t i = 0; i < known->n_members; i++) {
        const Warren__Member *member = roster_find(recorded, known->members[i]->shard);
        if (member == NULL || member->version < known->members[i]->version) {
            etcd_txn_put(txn, KEY_ROSTER, &known->base);
            return;
        }
    }
    agent->published_roster_version = version;
}

static void plan_shard_record(agent_t *agent, etcd_txn_t *txn)
{
    const char *key = records_shard_key(agent->self.node->shard, agent->scratch);
    const Warren__ShardRecord *recorded = records_read(agent->etcd, key, agent->scratch);
    Warren__ShardRecord own = *agent->duties->claim;
    bool is_own = recorded != NULL && recorded->epoch == own.epoch;
    own.batch = agent->duties->batch(agent->duties->context);
    own.has_uploaded = !agent->is_in_doubt || (is_own && recorded->has_uploaded);
    own.has_members_known = true;
    own.members_known = (uint32_t)directory_roster(agent->directory, agent->scratch)->n_members;
    bool is_due = agent->is_stopping || clock_now_ms() >= agent->record_batch_at_ms;
    if (!is_own || own.has_uploaded != recorded->has_uploaded ||
        own.members_known != recorded->members_known || (is_due && own.batch != recorded->batch)) {
        etcd_txn_put(txn, key, &own.base);
        agent->record_batch_at_ms = clock_now_ms() + RECORD_BATCH_EVERY_MS;
    }
}

/* Puts the chunk with those of `news` that are absent from it or of a higher generation. */
static void plan_chunk(agent_t *agent, etcd_txn_t *txn, uint32_t index, const GPtrArray *news)
{
    const char *key = records_chunk_key(index, agent->scratch);
    const Warren__Placements *recorded = records_read(agent->etcd, key, agent->scratch);
    g_autoptr(GHashTable) by_address = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; recorded != NULL && i < recorded->n_placements; i++) {
        g_hash_table_insert(by_address, recorded->placements[i]->address, recorded->placements[i]);
    }
    bool has_changed = false;
    for (guint i = 0; i < news->len; i++) {
        Warren__Placement *placement = news->pdata[i];
        const Warren__Placement *old = g_hash_table_lookup(by_address, placement->address);
        if (old == NULL || old->generation < placement->generation) {
            g_hash_table_insert(by_address, placement->address, placement);
            has_changed = true;
        }
    }
    if (!has_changed) {
        return;
    }
    Warren__Placements chunk = WARREN__PLACEMENTS__INIT;
    chunk.placements =
        arena_alloc(agent->scratch, g_hash_table_size(by_address) * sizeof(*chunk.placements));
    GHashTableIter values;
    g_hash_table_iter_init(&values, by_address);
    for (void *placement; g_hash_table_iter_next(&values, NULL, &placement);) {
        chunk.placements[chunk.n_placements++] = placement;
    }
    etcd_txn_put(txn, key, &chunk.base);
}

/* As many of `news` as fit. */
static void plan_chunks(agent_t *agent, etcd_txn_t *txn, const Warren__Placements *news)
{
    GPtrArray *by_chunk[PLACEMENT_CHUNKS] = {0};
    for (size_t i = 0; i < news->n_placements; i++) {
        uint64_t index = address_hash(news->placements[i]->address) % PLACEMENT_CHUNKS;
        if (by_chunk[index] == NULL) {
            by_chunk[index] = g_ptr_array_new();
        }
        g_ptr_array_add(by_chunk[index], news->placements[i]);
    }
    for (uint32_t index = 0; index < PLACEMENT_CHUNKS; index++) {
        g_autoptr(GPtrArray) some = by_chunk[index];
        if (some != NULL && !etcd_txn_is_full(txn)) {
            plan_chunk(agent, txn, index, some);
        }
    }
}

/* Finds an active shard whose file may hold actors that the record lacks, or that has not heard of
 * every member. If etcd were lost, that one could start alone and place the same rooms again. */
static const Warren__Member *find_laggard(const agent_t *agent)
{
    const Warren__Roster *roster = directory_roster(agent->directory, agent->scratch);
    for (size_t i = 0; i < roster->n_members; i++) {
        const char *key = records_shard_key(roster->members[i]->shard, agent->scratch);
        const Warren__ShardRecord *record = records_read(agent->etcd, key, agent->scratch);
        bool is_current =
            record != NULL && record->has_uploaded && record->members_known >= roster->n_members;
        if (!roster->members[i]->drained && !is_current) {
            return roster->members[i];
        }
    }
    return NULL;
}

static void plan_first_placements(agent_t *agent, etcd_txn_t *txn)
{
    g_autoptr(GPtrArray) wanted = directory_wanted(agent->directory);
    if (wanted->len == 0 && !agent->is_placing) {
        return;
    }
    const Warren__Member *laggard = find_laggard(agent);
    bool is_held = laggard != NULL && directory_shard_life(agent->directory, laggard->shard) == 0;
    if (is_held && !agent->has_reported_hold) {
        g_message("new rooms wait for shard %u to start and say what it holds", laggard->shard);
    }
    agent->has_reported_hold = is_held;
    if (laggard == NULL) {
        plan_chunks(agent, txn, agent->duties->propose(agent->duties->context, agent->scratch));
        etcd_txn_require(txn, KEY_ROSTER);
        agent->is_placing = !etcd_txn_is_empty(txn);
    }
}

/* Gateways take the world's name and greeting from it. A shard mends those once for each world that
 * it serves, or two shards would undo each other's writes during a reload. */
static void plan_cluster_record(agent_t *agent, etcd_txn_t *txn)
{
    Warren__ClusterRecord own = *agent->duties->cluster;
    const char *digest = agent->self.world_hash;
    if (digest != NULL) {
        own.world_name = agent->self.world_name;
        own.greeting = (char *)directory_greeting(agent->directory);
    }
    etcd_txn_require(txn, KEY_CLUSTER);
    bool is_announced = g_strcmp0(digest, agent->announced_digest) == 0;
    if (etcd_get(agent->etcd, KEY_CLUSTER) == NULL ||
        (!is_announced && !records_match(agent->etcd, KEY_CLUSTER, &own.base))) {
        etcd_txn_put(txn, KEY_CLUSTER, &own.base);
    } else if (!is_announced) {
        g_free(agent->announced_digest);
        agent->announced_digest = g_strdup(digest);
    }
}

static void plan_for_shard(agent_t *agent, etcd_txn_t *txn)
{
    plan_cluster_record(agent, txn);
    plan_roster(agent, txn);
    if (!etcd_txn_is_empty(txn)) {
        plan_shard_record(agent, txn);
        return;
    }
    plan_chunks(agent, txn,
                agent->is_in_doubt ? directory_export(agent->directory, agent->scratch)
                                   : directory_unpublished(agent->directory, agent->scratch));
    agent->is_in_doubt &= !etcd_txn_is_empty(txn);
    plan_shard_record(agent, txn);
    if (etcd_txn_is_empty(txn) && !agent->is_stopping) {
        plan_first_placements(agent, txn);
    }
}

void agent_plan(agent_t *agent, etcd_txn_t *txn)
{
    plan_listing(agent, txn);
    if (agent->duties != NULL) {
        plan_for_shard(agent, txn);
    } else if (agent->is_in_doubt && etcd_get(agent->etcd, KEY_ROSTER) != NULL &&
               find_laggard(agent) == NULL) {
        /* Rooms that were never stored may have been placed anew since the gateway learnt of them.
         */
        directory_replace_placements(agent->directory,
                                     records_placements(agent->etcd, agent->scratch));
        agent->is_in_doubt = false;
    }
}
