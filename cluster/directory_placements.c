/* The directory's placements. */
#include "cluster/directory_state.h"

#include <stdlib.h>
#include <string.h>

bool directory_placement(const directory_t *directory, const char *address, placement_t *placement)
{
    directory_lock_to_read(directory);
    const placement_t *known = g_hash_table_lookup(directory->placements, address);
    if (known != NULL) {
        *placement = *known;
    }
    directory_unlock(directory);
    return known != NULL;
}

bool directory_shard_of(const directory_t *directory, const char *address, uint32_t *shard)
{
    placement_t placement = {.shard = *shard};
    bool is_placed = directory_placement(directory, address, &placement);
    *shard = placement.shard;
    return is_placed;
}

static gboolean is_on_shard(G_GNUC_UNUSED void *address, void *placement, void *shard)
{
    return ((const placement_t *)placement)->shard == GPOINTER_TO_UINT(shard);
}

bool directory_has_placements_on(const directory_t *directory, uint32_t shard)
{
    directory_lock_to_read(directory);
    bool has_any =
        g_hash_table_find(directory->placements, is_on_shard, GUINT_TO_POINTER(shard)) != NULL;
    directory_unlock(directory);
    return has_any;
}

void directory_visit_placements(const directory_t *directory, placement_visitor_t visit,
                                void *context)
{
    directory_lock_to_read(directory);
    GHashTableIter placements;
    g_hash_table_iter_init(&placements, directory->placements);
    for (void *address, *placement; g_hash_table_iter_next(&placements, &address, &placement);) {
        visit(context, address, *(const placement_t *)placement);
    }
    directory_unlock(directory);
}

/* Returns whether it was news. */
static bool merge(directory_t *directory, const char *address, placement_t placement)
{
    const placement_t *known = g_hash_table_lookup(directory->placements, address);
    if (known != NULL && known->generation >= placement.generation) {
        return false;
    }
    g_hash_table_insert(directory->placements, g_strdup(address),
                        g_memdup2(&placement, sizeof(placement)));
    g_hash_table_remove(directory->wanted, address);
    return true;
}

void directory_learn(directory_t *directory, const char *address, placement_t placement)
{
    directory_lock_to_write(directory);
    bool is_news = merge(directory, address, placement);
    if (is_news && directory->record_state != RECORD_EMBEDDED) {
        g_hash_table_add(directory->unpublished, g_strdup(address));
    }
    directory_unlock_after(directory, is_news);
}

void directory_import(directory_t *directory, const Warren__Placements *placements)
{
    directory_lock_to_write(directory);
    bool has_changed = false;
    for (size_t i = 0; i < placements->n_placements; i++) {
        const Warren__Placement *recorded = placements->placements[i];
        has_changed |= merge(directory, recorded->address,
                             (placement_t){recorded->shard, recorded->generation});
        const placement_t *known = g_hash_table_lookup(directory->placements, recorded->address);
        if (known->generation == recorded->generation) {
            has_changed |= g_hash_table_remove(directory->unpublished, recorded->address);
        }
    }
    directory_unlock_after(directory, has_changed);
}

void directory_replace_placements(directory_t *directory, const Warren__Placements *placements)
{
    directory_lock_to_write(directory);
    g_hash_table_remove_all(directory->placements);
    for (size_t i = 0; i < placements->n_placements; i++) {
        const Warren__Placement *recorded = placements->placements[i];
        merge(directory, recorded->address, (placement_t){recorded->shard, recorded->generation});
    }
    directory_unlock_after(directory, true);
}

static int compare_addresses(const void *left, const void *right)
{
    return strcmp((*(Warren__Placement *const *)left)->address,
                  (*(Warren__Placement *const *)right)->address);
}

/* The placements of the keys of `table`. */
static Warren__Placements *export_keys(const directory_t *directory, GHashTable *table,
                                       arena_t *arena)
{
    Warren__Placements *all = arena_alloc(arena, sizeof(*all));
    warren__placements__init(all);
    directory_lock_to_read(directory);
    all->placements = arena_alloc(arena, g_hash_table_size(table) * sizeof(*all->placements));
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, table);
    for (char *address; g_hash_table_iter_next(&keys, (void **)&address, NULL);) {
        const placement_t *known = g_hash_table_lookup(directory->placements, address);
        Warren__Placement *placement = arena_alloc_raw(arena, sizeof(*placement));
        warren__placement__init(placement);
        placement->address = arena_strdup(arena, address);
        placement->shard = known->shard;
        placement->has_generation = known->generation > 0;
        placement->generation = known->generation;
        all->placements[all->n_placements++] = placement;
    }
    directory_unlock(directory);
    qsort(all->placements, all->n_placements, sizeof(*all->placements), compare_addresses);
    return all;
}

Warren__Placements *directory_export(const directory_t *directory, arena_t *arena)
{
    return export_keys(directory, directory->placements, arena);
}

Warren__Placements *directory_unpublished(const directory_t *directory, arena_t *arena)
{
    return export_keys(directory, directory->unpublished, arena);
}

void directory_want(directory_t *directory, const char *address)
{
    directory_lock_to_write(directory);
    bool is_news = !g_hash_table_contains(directory->placements, address) &&
                   g_hash_table_add(directory->wanted, g_strdup(address));
    directory_unlock_after(directory, is_news);
}

GPtrArray *directory_wanted(const directory_t *directory)
{
    GPtrArray *wanted = g_ptr_array_new_with_free_func(g_free);
    directory_lock_to_read(directory);
    GHashTableIter keys;
    g_hash_table_iter_init(&keys, directory->wanted);
    for (char *address; g_hash_table_iter_next(&keys, (void **)&address, NULL);) {
        g_ptr_array_add(wanted, g_strdup(address));
    }
    directory_unlock(directory);
    return wanted;
}
