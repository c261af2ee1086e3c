#include "shard/data_folder.h"

#include "cluster/embedded.h"
#include "messages/address.h"
#include "messages/errors.h"
#include "shard/placement.h"

#include <string.h>
#include <unistd.h>

/* What the folder already holds. Its parts are in `arena`. */
typedef struct {
    const char *path;
    arena_t *arena;
    const char *cluster; /* NULL for a new folder. */
    const char *lineage;
    store_identity_t files[SHARDS_MAX];
    const char *faults[SHARDS_MAX]; /* Why a file cannot be read. */
    Warren__Placements *remembered; /* NULL if there is no directory.pb. */
} survey_t;

static bool survey_shard(survey_t *survey, uint32_t shard, directory_t *directory, GError **error)
{
    g_autofree char *file = store_path(survey->path, shard);
    g_autoptr(GError) fault = NULL;
    store_identity_t identity;
    if (!store_identify(file, survey->arena, &identity, &fault)) {
        survey->faults[shard] = arena_strdup(survey->arena, fault->message);
        return true;
    }
    if (identity.cluster == NULL) {
        return true;
    }
    if (survey->cluster != NULL && strcmp(survey->cluster, identity.cluster) != 0) {
        return FAIL(error, "%s is from another world's data than the rest of its folder", file);
    }
    survey->cluster = identity.cluster;
    survey->lineage = identity.lineage;
    survey->files[shard] = identity;
    directory_merge_roster(directory, identity.roster);
    return true;
}

static bool fail_as_missing(const survey_t *survey, uint32_t shard, GError **error)
{
    g_autofree char *file = store_path(survey->path, shard);
    return FAIL(error, "%s is missing or empty; put it back, or restore a backup", file);
}

/* Only a drained shard's file may be unreadable, and only an inactive one's may be absent. */
static bool check_files(const survey_t *survey, const directory_t *directory, GError **error)
{
    bool is_drained[SHARDS_MAX] = {false};
    const Warren__Roster *roster = directory_roster(directory, survey->arena);
    for (size_t i = 0; i < roster->n_members; i++) {
        is_drained[roster->members[i]->shard] = roster->members[i]->drained;
    }
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        if (survey->faults[shard] != NULL && !is_drained[shard]) {
            return FAIL(error, "%s", survey->faults[shard]);
        }
        if (survey->files[shard].cluster == NULL && directory_is_active(directory, shard)) {
            return fail_as_missing(survey, shard, error);
        }
    }
    bool has_lost_all = survey->cluster == NULL && survey->remembered != NULL;
    return !has_lost_all || fail_as_missing(survey, 0, error);
}

/* Leaves the newest roster in `directory`. */
static bool survey_folder(survey_t *survey, directory_t *directory, GError **error)
{
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        if (!survey_shard(survey, shard, directory, error)) {
            return false;
        }
    }
    return embedded_read_placements(survey->path, survey->arena, &survey->remembered, error) &&
           check_files(survey, directory, error);
}

/* One more than the highest active shard. */
static uint32_t shards_needed(const directory_t *directory)
{
    uint32_t count = SHARDS_MAX;
    while (count > 0 && !directory_is_active(directory, count - 1)) {
        count--;
    }
    return count;
}

static bool open_stores(data_folder_t *folder, const survey_t *survey, uint32_t shards,
                        GError **error)
{
    for (uint32_t shard = 0; shard < shards; shard++) {
        g_autofree char *file = store_path(survey->path, shard);
        store_identity_t identity = {
            .cluster = folder->cluster, .lineage = survey->lineage, .shard = shard};
        store_t *store = store_open(file, &identity, error);
        if (store == NULL) {
            return false;
        }
        g_ptr_array_add(folder->stores, store);
        const Warren__Placements *holdings = store_holdings(store, survey->arena, error);
        if (holdings == NULL) {
            return false;
        }
        directory_import(folder->directory, holdings);
    }
    return true;
}

/* A move can race a drain, and leave an actor on a shard that is marked as drained. */
static bool check_all_is_here(const data_folder_t *folder, const survey_t *survey, GError **error)
{
    for (uint32_t shard = SHARDS_MAX - 1; shard >= folder->stores->len; shard--) {
        if (directory_has_placements_on(folder->directory, shard)) {
            return FAIL(error,
                        "part of the world in %s has moved to shard %u; start it with "
                        "--shards %u or more",
                        survey->path, shard, shard + 1);
        }
    }
    return true;
}

/* Every file exists before any roster names it, so a crash at any point leaves none missing. */
static bool begin_epochs(data_folder_t *folder, const survey_t *survey, uint32_t workers,
                         GError **error)
{
    for (uint32_t shard = 0; shard < folder->stores->len; shard++) {
        directory_set_member(folder->directory, shard, false);
    }
    const Warren__Roster *roster = directory_roster(folder->directory, survey->arena);
    for (uint32_t shard = 0; shard < folder->stores->len; shard++) {
        g_autofree char *name = address_of_shard(shard);
        Warren__Node node = WARREN__NODE__INIT;
        node.name = name;
        node.has_shard = true;
        node.shard = shard;
        node.has_workers = true;
        node.workers = workers;
        node.has_epoch = true;
        node.epoch = survey->files[shard].epoch + 1;
        if (!store_begin_epoch(folder->stores->pdata[shard], node.epoch, roster, error)) {
            return false;
        }
        directory_add_local_node(folder->directory, &node);
    }
    return true;
}

static void keep_first_placements(Warren__Placements *placements, uint32_t shards)
{
    size_t kept = 0;
    for (size_t i = 0; i < placements->n_placements; i++) {
        Warren__Placement *placement = placements->placements[i];
        if (placement->generation == 0 && placement->shard < shards) {
            placements->placements[kept++] = placement;
        }
    }
    placements->n_placements = kept;
}

/* The files' holdings are in the directory already, and a first placement replaces nothing. */
static bool place_the_rest(data_folder_t *folder, const survey_t *survey, const world_t *world,
                           GError **error)
{
    directory_t *directory = folder->directory;
    if (survey->remembered != NULL &&
        g_strcmp0(survey->remembered->cluster, folder->cluster) == 0) {
        keep_first_placements(survey->remembered, folder->stores->len);
        directory_import(directory, survey->remembered);
    }
    directory_import(directory, placement_propose(directory, world, false, survey->arena));

    Warren__Placements *placements = directory_export(directory, survey->arena);
    keep_first_placements(placements, folder->stores->len);
    placements->cluster = folder->cluster;
    return embedded_write_placements(survey->path, placements, error);
}

static bool fill(data_folder_t *folder, const char *path, const world_t *world, uint32_t shards,
                 uint32_t workers, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    survey_t survey = {.path = path, .arena = arena};
    if (!survey_folder(&survey, folder->directory, error)) {
        return false;
    }
    uint32_t needed = shards_needed(folder->directory);
    if (shards == 0) {
        shards = needed > 0 ? needed : SHARDS_DEFAULT;
    }
    if (shards < needed) {
        return FAIL(error,
                    "%s holds a world on %u shards; start it with --shards %u or more. To have "
                    "fewer, first run `warren admin drain` on each shard from %u up",
                    path, needed, needed, shards);
    }
    folder->cluster = survey.cluster != NULL ? g_strdup(survey.cluster) : g_uuid_string_random();
    return open_stores(folder, &survey, shards, error) &&
           check_all_is_here(folder, &survey, error) &&
           begin_epochs(folder, &survey, workers, error) &&
           place_the_rest(folder, &survey, world, error);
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
