/* From etcd into the directory. */
#include "cluster/agent_state.h"
#include "cluster/ownership.h"
#include "cluster/records.h"

#include <string.h>

static const char *find_end(agent_t *agent)
{
    arena_t *arena = agent->scratch;
    on_record_t record = {.cluster = records_read(agent->etcd, KEY_CLUSTER, arena)};
    if (agent->duties != NULL) {
        const char *key = records_shard_key(agent->self.node->shard, arena);
        record.shard = records_read(agent->etcd, key, arena);
        return ownership_loss(&record, agent->duties->cluster->id, agent->duties->claim, arena);
    }
    if (record.cluster == NULL) {
        return NULL;
    }
    if (agent->cluster == NULL) {
        agent->cluster = g_strdup(record.cluster->id);
        agent->learn_cluster(agent->context, agent->cluster);
    }
    return strcmp(agent->cluster, record.cluster->id) != 0 ? "etcd now holds another cluster"
                                                           : NULL;
}

static bool is_known(const agent_t *agent, const Warren__Node *node)
{
    size_t count = 0;
    const known_node_t *nodes = directory_nodes(agent->directory, agent->scratch, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(nodes[i].node->name, node->name) == 0) {
            return nodes[i].node->epoch == node->epoch;
        }
    }
    return false;
}

/* Shards that have met stay together while a reload switches one and then the other. */
static const char *find_mismatch(const agent_t *agent, const Warren__Listing *listing)
{
    Warren__Listing self = agent->self;
    if (is_known(agent, listing->node)) {
        self.world_hash = NULL;
    }
    return ownership_mismatch(&self, listing, agent->scratch);
}

static void absorb_listing(agent_t *agent, const char *name, const Warren__Listing *listing)
{
    const char *mismatch = listing != NULL ? find_mismatch(agent, listing) : NULL;
    if (mismatch != NULL) {
        g_warning("ignoring %s: %s", name, mismatch);
    }
    if (listing != NULL && mismatch == NULL && listing->node->bus != NULL) {
        directory_list_node(agent->directory, listing->node);
    } else {
        directory_unlist_node(agent->directory, name);
    }
}

static void absorb_key(agent_t *agent, const char *key)
{
    const void *value = records_read(agent->etcd, key, agent->scratch);
    if (g_str_has_prefix(key, KEYS_NODES)) {
        absorb_listing(agent, key + strlen(KEYS_NODES), value);
    } else if (value == NULL) {
        agent->is_in_doubt = true;
    } else if (g_str_has_prefix(key, KEYS_PLACEMENTS)) {
        directory_import(agent->directory, value);
    } else if (strcmp(key, KEY_ROSTER) == 0) {
        directory_merge_roster(agent->directory, value);
    } else if (strcmp(key, KEY_CLUSTER) == 0 && agent->duties == NULL) {
        const Warren__ClusterRecord *cluster = value;
        if (cluster->world_name != NULL) {
            directory_set_world(agent->directory, cluster->world_name, cluster->greeting);
        }
    }
}

bool agent_absorb(agent_t *agent, GError **error)
{
    const char *end_reason = agent->end_reason == NULL ? find_end(agent) : NULL;
    if (end_reason != NULL) {
        agent->end_reason = g_strdup(end_reason);
    }
    if (agent->end_reason != NULL) {
        return true;
    }
    agent->is_in_doubt |= agent->load_count != etcd_load_count(agent->etcd);
    agent->load_count = etcd_load_count(agent->etcd);

    g_autoptr(GPtrArray) keys = etcd_take_changes(agent->etcd);
    bool is_sound = true;
    for (guint i = 0; i < keys->len; i++) {
        is_sound = is_sound && records_check(agent->etcd, keys->pdata[i], error);
        absorb_key(agent, keys->pdata[i]);
    }
    if (!is_sound) {
        /* So that the next step loads it all again, and fails too unless it has been mended. */
        etcd_link_close_stream(etcd_link(agent->etcd));
    }
    return is_sound;
}
