#include "cluster/directory.h"

#include "messages/address.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t shard;
    const char *mailbox;
} placement_t;

struct directory {
    char *world_name;
    char *greeting;
    GHashTable *placements; /* By address. */
    GHashTable *mailboxes;  /* The set of names; it owns those in the arrays below. */
    GPtrArray *stores;
    GPtrArray *workers;
    GPtrArray *gateways;
    GArray *worker_starts; /* Shard N's workers run from entry N to entry N + 1. */
};

directory_t *directory_new(const char *world_name, const char *greeting)
{
    directory_t *directory = g_new(directory_t, 1);
    *directory = (directory_t){
        .world_name = g_strdup(world_name),
        .greeting = g_strdup(greeting),
        .placements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .mailboxes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .stores = g_ptr_array_new(),
        .workers = g_ptr_array_new(),
        .gateways = g_ptr_array_new(),
        .worker_starts = g_array_new(false, false, sizeof(guint)),
    };
    g_array_append_val(directory->worker_starts, directory->workers->len);
    return directory;
}

void directory_free(directory_t *directory)
{
    if (directory == NULL) {
        return;
    }
    g_free(directory->world_name);
    g_free(directory->greeting);
    g_hash_table_unref(directory->placements);
    g_hash_table_unref(directory->mailboxes);
    g_ptr_array_unref(directory->stores);
    g_ptr_array_unref(directory->workers);
    g_ptr_array_unref(directory->gateways);
    g_array_unref(directory->worker_starts);
    g_free(directory);
}

static char *take_mailbox(directory_t *directory, char *name)
{
    bool is_new = g_hash_table_add(directory->mailboxes, name);
    assert(is_new);
    return name;
}

void directory_add_shard(directory_t *directory, uint32_t workers)
{
    assert(workers > 0);
    uint32_t shard = directory->stores->len;
    g_ptr_array_add(directory->stores, take_mailbox(directory, address_of_store(shard)));
    for (uint32_t i = 0; i < workers; i++) {
        g_ptr_array_add(directory->workers, take_mailbox(directory, address_of_worker(shard, i)));
    }
    g_array_append_val(directory->worker_starts, directory->workers->len);
}

void directory_add_mailbox(directory_t *directory, const char *address)
{
    char *name = take_mailbox(directory, g_strdup(address));
    if (g_str_has_prefix(name, ADDRESS_GATEWAY)) {
        g_ptr_array_add(directory->gateways, name);
    }
}

void directory_place(directory_t *directory, const char *address, uint32_t shard)
{
    assert(shard < directory_shard_count(directory));
    guint first = g_array_index(directory->worker_starts, guint, shard);
    guint count = g_array_index(directory->worker_starts, guint, shard + 1) - first;

    placement_t *placement = g_new(placement_t, 1);
    placement->shard = shard;
    placement->mailbox = directory->workers->pdata[first + address_hash(address) % count];
    g_hash_table_insert(directory->placements, g_strdup(address), placement);
}

static int compare_addresses(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

Warren__Placements *directory_export(const directory_t *directory, arena_t *arena)
{
    guint count = 0;
    g_autofree char **addresses =
        (char **)g_hash_table_get_keys_as_array(directory->placements, &count);
    qsort(addresses, count, sizeof(*addresses), compare_addresses);

    Warren__Placements *all = arena_alloc(arena, sizeof(*all));
    warren__placements__init(all);
    all->n_shards = directory_shard_count(directory);
    all->shards = arena_alloc(arena, all->n_shards * sizeof(*all->shards));
    g_autofree size_t *counts = g_new0(size_t, all->n_shards);
    for (guint i = 0; i < count; i++) {
        const placement_t *placement = g_hash_table_lookup(directory->placements, addresses[i]);
        counts[placement->shard]++;
    }
    for (size_t shard = 0; shard < all->n_shards; shard++) {
        all->shards[shard] = arena_alloc(arena, sizeof(Warren__ShardPlacements));
        warren__shard_placements__init(all->shards[shard]);
        all->shards[shard]->addresses = arena_alloc(arena, counts[shard] * sizeof(char *));
    }
    for (guint i = 0; i < count; i++) {
        const placement_t *placement = g_hash_table_lookup(directory->placements, addresses[i]);
        Warren__ShardPlacements *shard = all->shards[placement->shard];
        shard->addresses[shard->n_addresses++] = addresses[i];
    }
    return all;
}

void directory_import(directory_t *directory, const Warren__Placements *placements)
{
    for (uint32_t shard = 0; shard < placements->n_shards; shard++) {
        for (size_t i = 0; i < placements->shards[shard]->n_addresses; i++) {
            directory_place(directory, placements->shards[shard]->addresses[i], shard);
        }
    }
}

const char *directory_world_name(const directory_t *directory)
{
    return directory->world_name;
}

const char *directory_greeting(const directory_t *directory)
{
    return directory->greeting;
}

uint32_t directory_shard_count(const directory_t *directory)
{
    return directory->stores->len;
}

const char *directory_route(const directory_t *directory, const char *address)
{
    const placement_t *placement = g_hash_table_lookup(directory->placements, address);
    if (placement != NULL) {
        return placement->mailbox;
    }
    return g_hash_table_lookup(directory->mailboxes, address);
}

bool directory_shard_of(const directory_t *directory, const char *address, uint32_t *shard)
{
    const placement_t *placement = g_hash_table_lookup(directory->placements, address);
    if (placement != NULL) {
        *shard = placement->shard;
    }
    return placement != NULL;
}

const GPtrArray *directory_stores(const directory_t *directory)
{
    return directory->stores;
}

const GPtrArray *directory_workers(const directory_t *directory)
{
    return directory->workers;
}

const GPtrArray *directory_gateways(const directory_t *directory)
{
    return directory->gateways;
}
