/* The directory's nodes, and routing to their mailboxes. */
#include "cluster/directory_state.h"
#include "messages/address.h"
#include "messages/codec.h"
#include "messages/record.h"

void node_entry_free(void *data)
{
    node_entry_t *entry = data;
    record_free(entry->node);
    g_ptr_array_unref(entry->mailboxes);
    g_free(entry);
}

static void forget_node(directory_t *directory, const node_entry_t *entry)
{
    for (guint i = 0; i < entry->mailboxes->len; i++) {
        g_hash_table_remove(directory->mailboxes, entry->mailboxes->pdata[i]);
    }
    if (entry->node->has_shard) {
        g_hash_table_remove(directory->shards, GUINT_TO_POINTER(entry->node->shard));
    }
    g_tree_remove(directory->nodes, entry->name);
}

/* Takes `mailbox`. */
static void add_mailbox(directory_t *directory, node_entry_t *entry, char *mailbox)
{
    char *interned = (char *)g_intern_string(mailbox);
    g_free(mailbox);
    g_ptr_array_add(entry->mailboxes, interned);
    g_hash_table_insert(directory->mailboxes, interned, entry);
}

static node_entry_t *add_node(directory_t *directory, const Warren__Node *node)
{
    node_entry_t *entry = g_new(node_entry_t, 1);
    *entry = (node_entry_t){.node = record_copy(&node->base),
                            .name = g_intern_string(node->name),
                            .mailboxes = g_ptr_array_new(),
                            .is_listed = true,
                            .life = directory->version};
    g_tree_insert(directory->nodes, (char *)entry->name, entry);
    if (!node->has_shard) {
        add_mailbox(directory, entry, g_strdup(node->name));
        return entry;
    }
    entry->node->workers = CLAMP(node->workers, 1, WORKERS_MAX);
    for (uint32_t i = 0; i < entry->node->workers; i++) {
        add_mailbox(directory, entry, address_of_worker(node->shard, i));
    }
    add_mailbox(directory, entry, address_of_store(node->shard));
    add_mailbox(directory, entry, address_of_desk(node->shard));
    g_hash_table_insert(directory->shards, GUINT_TO_POINTER(node->shard), entry);
    return entry;
}

void directory_add_local_node(directory_t *directory, const Warren__Node *node)
{
    directory_lock_to_write(directory);
    const node_entry_t *old = g_tree_lookup(directory->nodes, node->name);
    if (old != NULL) {
        forget_node(directory, old);
    }
    add_node(directory, node)->is_local = true;
    directory_unlock_after(directory, true);
}

void directory_add_local_mailbox(directory_t *directory, const char *mailbox)
{
    directory_lock_to_write(directory);
    g_hash_table_insert(directory->mailboxes, (char *)g_intern_string(mailbox), NULL);
    directory_unlock(directory);
}

void directory_list_node(directory_t *directory, const Warren__Node *node)
{
    directory_lock_to_write(directory);
    node_entry_t *old = g_tree_lookup(directory->nodes, node->name);
    bool is_new = old == NULL || (!old->is_local && node->epoch > old->node->epoch);
    if (is_new && old != NULL) {
        forget_node(directory, old);
    }
    if (is_new) {
        add_node(directory, node);
    } else if (node->epoch == old->node->epoch) {
        old->is_listed = true;
    }
    directory_unlock_after(directory, is_new);
}

/* Returns whether it did. */
static bool forget_if_gone(directory_t *directory, const node_entry_t *entry)
{
    bool is_gone = !entry->is_listed && entry->life == 0;
    if (is_gone) {
        forget_node(directory, entry);
    }
    return is_gone;
}

void directory_unlist_node(directory_t *directory, const char *name)
{
    directory_lock_to_write(directory);
    node_entry_t *entry = g_tree_lookup(directory->nodes, name);
    if (entry != NULL) {
        entry->is_listed = false;
    }
    directory_unlock_after(directory, entry != NULL && forget_if_gone(directory, entry));
}

void directory_set_reachable(directory_t *directory, const char *name, uint64_t epoch,
                             bool is_reachable)
{
    directory_lock_to_write(directory);
    node_entry_t *entry = g_tree_lookup(directory->nodes, name);
    bool has_changed = entry != NULL && !entry->is_local && entry->node->epoch == epoch &&
                       (entry->life != 0) != is_reachable;
    if (has_changed) {
        entry->life = is_reachable ? directory->version : 0;
        forget_if_gone(directory, entry);
    }
    directory_unlock_after(directory, has_changed);
}

known_node_t *directory_nodes(const directory_t *directory, arena_t *arena, size_t *count)
{
    directory_lock_to_read(directory);
    known_node_t *nodes =
        arena_alloc(arena, (size_t)g_tree_nnodes(directory->nodes) * sizeof(*nodes));
    *count = 0;
    for (GTreeNode *at = g_tree_node_first(directory->nodes); at != NULL;
         at = g_tree_node_next(at)) {
        const node_entry_t *entry = g_tree_node_value(at);
        nodes[(*count)++] = (known_node_t){.node = codec_copy(arena, &entry->node->base),
                                           .is_local = entry->is_local,
                                           .is_reachable = entry->life != 0};
    }
    directory_unlock(directory);
    return nodes;
}

const node_entry_t *directory_live_shard(const directory_t *directory, uint32_t shard)
{
    const node_entry_t *entry = g_hash_table_lookup(directory->shards, GUINT_TO_POINTER(shard));
    return entry != NULL && entry->life != 0 ? entry : NULL;
}

uint64_t directory_shard_life(const directory_t *directory, uint32_t shard)
{
    directory_lock_to_read(directory);
    const node_entry_t *entry = directory_live_shard(directory, shard);
    uint64_t life = entry != NULL ? entry->life : 0;
    directory_unlock(directory);
    return life;
}

/* `entry` may be NULL. */
static const char *worker_of(const node_entry_t *entry, const char *address)
{
    return entry == NULL
               ? NULL
               : entry->mailboxes->pdata[address_worker_index(address, entry->node->workers)];
}

/* A local one if there is one. */
static const node_entry_t *any_live_shard(const directory_t *directory)
{
    const node_entry_t *found = NULL;
    for (GTreeNode *at = g_tree_node_first(directory->nodes); at != NULL;
         at = g_tree_node_next(at)) {
        const node_entry_t *entry = g_tree_node_value(at);
        if (entry->node->has_shard && entry->life != 0 && (found == NULL || entry->is_local)) {
            found = entry;
        }
    }
    return found;
}

static const char *route(const directory_t *directory, const char *address)
{
    if (address_is_actor(address)) {
        const placement_t *placement = g_hash_table_lookup(directory->placements, address);
        return worker_of(placement != NULL ? directory_live_shard(directory, placement->shard)
                                           : any_live_shard(directory),
                         address);
    }
    void *mailbox = NULL;
    node_entry_t *entry = NULL;
    g_hash_table_lookup_extended(directory->mailboxes, address, &mailbox, (void **)&entry);
    return entry == NULL || entry->life != 0 ? mailbox : NULL;
}

const char *directory_route(const directory_t *directory, const char *address)
{
    directory_lock_to_read(directory);
    const char *mailbox = route(directory, address);
    directory_unlock(directory);
    return mailbox;
}

const char *directory_worker_for(const directory_t *directory, const char *address, uint32_t shard)
{
    directory_lock_to_read(directory);
    const char *mailbox = worker_of(directory_live_shard(directory, shard), address);
    directory_unlock(directory);
    return mailbox;
}

bool directory_is_local(const directory_t *directory, const char *mailbox)
{
    directory_lock_to_read(directory);
    const node_entry_t *entry = NULL;
    bool is_local =
        g_hash_table_lookup_extended(directory->mailboxes, mailbox, NULL, (void **)&entry) &&
        (entry == NULL || entry->is_local);
    directory_unlock(directory);
    return is_local;
}

const char *directory_remote_node_of(const directory_t *directory, const char *mailbox)
{
    directory_lock_to_read(directory);
    const node_entry_t *entry = g_hash_table_lookup(directory->mailboxes, mailbox);
    const char *name = entry != NULL && !entry->is_local ? entry->name : NULL;
    directory_unlock(directory);
    return name;
}

static void add_mailboxes_of(GPtrArray *list, const node_entry_t *entry, unsigned kinds)
{
    if (!entry->node->has_shard) {
        if (kinds & MAILBOXES_GATEWAYS) {
            g_ptr_array_add(list, entry->mailboxes->pdata[0]);
        }
        return;
    }
    for (uint32_t i = 0; (kinds & MAILBOXES_WORKERS) && i < entry->node->workers; i++) {
        g_ptr_array_add(list, entry->mailboxes->pdata[i]);
    }
    if (kinds & MAILBOXES_STORES) {
        g_ptr_array_add(list, entry->mailboxes->pdata[entry->node->workers]);
    }
}

GPtrArray *directory_mailboxes(const directory_t *directory, unsigned kinds)
{
    GPtrArray *list = g_ptr_array_new();
    directory_lock_to_read(directory);
    for (GTreeNode *at = g_tree_node_first(directory->nodes); at != NULL;
         at = g_tree_node_next(at)) {
        const node_entry_t *entry = g_tree_node_value(at);
        if (entry->life != 0 && (entry->is_local || !(kinds & MAILBOXES_LOCAL_ONLY))) {
            add_mailboxes_of(list, entry, kinds);
        }
    }
    directory_unlock(directory);
    return list;
}
