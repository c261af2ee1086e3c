#include "shard/data_folder.h"

#include "cluster/embedded.h"
#include "messages/address.h"
#include "messages/errors.h"
#include "shard/placement.h"

#include <string.h>
#include <unistd.h>

/* What the folder already holds. Its strings are in `arena`. */
typedef struct {
    const char *path;
    arena_t *arena;
    const char *cluster; /* NULL for a new folder. */
    uint32_t shards;
    Warren__Placements *placements;
} survey_t;

static bool survey_shard(survey_t *survey, uint32_t shard, bool *exists, GError **error)
{
    g_autofree char *file = store_path(survey->path, shard);
    store_identity_t identity = {0};
    if (!store_identify(file, survey->arena, &identity, error)) {
        return false;
    }
    *exists = identity.cluster != NULL;
    if (!*exists) {
        return true;
    }
    if (survey->cluster != NULL && strcmp(survey->cluster, identity.cluster) != 0) {
        return FAIL(error, "%s is from another world's data than the rest of its folder", file);
    }
    survey->cluster = identity.cluster;
    survey->shards = MAX(survey->shards, MAX(identity.shard_count, shard + 1));
    return true;
}

static bool survey_folder(survey_t *survey, GError **error)
{
    if (!embedded_read_placements(survey->path, survey->arena, &survey->placements, error)) {
        return false;
    }
    if (survey->placements != NULL) {
        survey->cluster = survey->placements->cluster;
        for (size_t i = 0; i < survey->placements->n_placements; i++) {
            survey->shards = MAX(survey->shards, survey->placements->placements[i]->shard + 1);
        }
    }
    uint32_t first_missing = SHARDS_MAX;
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        bool exists = false;
        if (!survey_shard(survey, shard, &exists, error)) {
            return false;
        }
        first_missing = exists ? first_missing : MIN(first_missing, shard);
    }
    if (first_missing < survey->shards) {
        g_autofree char *file = store_path(survey->path, first_missing);
        return FAIL(error, "%s is missing or empty; put it back, or restore a backup", file);
    }
    return true;
}

static store_t *open_store(const data_folder_t *folder, const char *path, uint32_t shard,
                           uint32_t shards, GError **error)
{
    g_autofree char *file = store_path(path, shard);
    store_identity_t identity = {.cluster = folder->cluster, .shard = shard, .shard_count = shards};
    return store_open(file, &identity, error);
}

static bool open_stores(data_folder_t *folder, const survey_t *survey, uint32_t shards,
                        GError **error)
{
    /* No file speaks of a later one until that exists, so a crash here leaves none missing. */
    for (uint32_t shard = survey->shards; shard < shards; shard++) {
        g_autoptr(store_t) created = open_store(folder, survey->path, shard, shard + 1, error);
        if (created == NULL) {
            return false;
        }
    }
    for (uint32_t shard = 0; shard < shards; shard++) {
        store_t *store = open_store(folder, survey->path, shard, shards, error);
        if (store == NULL) {
            return false;
        }
        g_ptr_array_add(folder->stores, store);
    }
    return true;
}

/* The shards' files outrank the recorded placements. */
static bool place_stored_actors(data_folder_t *folder, GError **error)
{
    for (uint32_t shard = 0; shard < folder->stores->len; shard++) {
        g_autoptr(GPtrArray) actors = store_list_actors(folder->stores->pdata[shard], error);
        if (actors == NULL) {
            return false;
        }
        for (guint i = 0; i < actors->len; i++) {
            directory_learn(folder->directory, actors->pdata[i], (placement_t){.shard = shard});
        }
    }
    return true;
}

static bool fill(data_folder_t *folder, const char *path, const world_t *world, uint32_t shards,
                 uint32_t workers, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    survey_t survey = {.path = path, .arena = arena};
    if (!survey_folder(&survey, error)) {
        return false;
    }
    if (shards == 0) {
        shards = survey.shards > 0 ? survey.shards : SHARDS_DEFAULT;
    }
    if (shards < survey.shards) {
        return FAIL(error, "%s holds a world on %u shards; start it with --shards %u or more", path,
                    survey.shards, survey.shards);
    }
    folder->cluster = survey.cluster != NULL ? g_strdup(survey.cluster) : g_uuid_string_random();
    for (uint32_t shard = 0; shard < shards; shard++) {
        g_autofree char *name = address_of_shard(shard);
        Warren__Node node = WARREN__NODE__INIT;
        node.name = name;
        node.has_shard = true;
        node.shard = shard;
        node.has_workers = true;
        node.workers = workers;
        directory_add_local_node(folder->directory, &node);
        directory_set_member(folder->directory, shard, false);
    }
    if (!open_stores(folder, &survey, shards, error) || !place_stored_actors(folder, error)) {
        return false;
    }
    if (survey.placements != NULL) {
        directory_import(folder->directory, survey.placements);
    }
    directory_import(folder->directory, placement_propose(folder->directory, world, false, arena));
    return embedded_write_placements(path, folder->cluster, folder->directory, error);
}

data_folder_t *data_folder_open(const char *path, const world_t *world, uint32_t shards,
                                uint32_t workers, GError **error)
{
    int lock = embedded_lock(path, error);
    if (lock < 0) {
        return NULL;
    }
    embedded_withdraw(path);
    const Warren__WorldDef *about = world_content(world)->world;
    data_folder_t *folder = g_new0(data_folder_t, 1);
    folder->lock = lock;
    folder->stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_close);
    folder->directory = directory_new();
    directory_set_world(folder->directory, about->name, about->greeting);
    if (!fill(folder, path, world, shards, workers, error)) {
        g_clear_pointer(&folder, data_folder_close);
    }
    return folder;
}

void data_folder_close(data_folder_t *folder)
{
    if (folder == NULL) {
        return;
    }
    g_ptr_array_unref(folder->stores);
    directory_free(folder->directory);
    g_free(folder->cluster);
    close(folder->lock);
    g_free(folder);
}
