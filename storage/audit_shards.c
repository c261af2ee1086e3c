#include "storage/audit_shards.h"

#include "messages/address.h"
#include "messages/errors.h"

#include <string.h>

static void shard_free(void *data)
{
    audit_shard_t *shard = data;
    row_reader_free(shard->reader);
    sqlite3_close(shard->file.db);
    shard_lock_release(shard->lock);
    g_hash_table_unref(shard->superseded);
    g_free(shard->path);
    g_free(shard);
}

static bool open_shard(audit_shard_t *shard, arena_t *arena, GError **error)
{
    shard->lock = shard_lock_for_reading(shard->path, error);
    if (shard->lock == NULL ||
        !shard_file_inspect(shard->path, &SCHEMA_CURRENT, arena, &shard->file, error)) {
        return false;
    }
    if (shard->file.db == NULL) {
        return FAIL(error, "the file is empty");
    }
    /* A server looks for a shard under its own name only. */
    g_autofree char *name = store_path("/", shard->file.identity.shard);
    if (!g_str_has_suffix(shard->path, name)) {
        return FAIL(error, "it holds shard %u", shard->file.identity.shard);
    }
    /* One transaction, to take SQLite's locks once instead of for each query. */
    if (!database_execute(shard->file.db, "BEGIN", error)) {
        return false;
    }
    shard->reader = row_reader_new(shard->file.db, error);
    return shard->reader != NULL;
}

static bool open_folder(const char *folder, GPtrArray *shards, arena_t *arena, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (listing == NULL) {
        return false;
    }
    guint before = shards->len;
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        if (!g_regex_match_simple("^shard-[0-9]+\\.db$", name, G_REGEX_RAW, 0)) {
            continue;
        }
        audit_shard_t *shard = g_new0(audit_shard_t, 1);
        shard->path = g_build_filename(folder, name, NULL);
        shard->superseded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_ptr_array_add(shards, shard);
        if (!open_shard(shard, arena, error)) {
            g_prefix_error(error, "%s: ", shard->path);
            return false;
        }
    }
    return shards->len > before || FAIL(error, "%s has no shard files (shard-N.db)", folder);
}

static int by_number(const void *left, const void *right)
{
    uint32_t first = (*(const audit_shard_t *const *)left)->file.identity.shard;
    uint32_t second = (*(const audit_shard_t *const *)right)->file.identity.shard;
    return (first > second) - (first < second);
}

static bool check_they_belong_together(const GPtrArray *shards, GError **error)
{
    for (guint i = 1; i < shards->len; i++) {
        const audit_shard_t *previous = shards->pdata[i - 1];
        const audit_shard_t *shard = shards->pdata[i];
        if (strcmp(previous->file.identity.cluster, shard->file.identity.cluster) != 0) {
            return FAIL(error, "%s and %s belong to different clusters", previous->path,
                        shard->path);
        }
        if (previous->file.identity.shard == shard->file.identity.shard) {
            return FAIL(error, "shard %u is there twice: %s and %s", shard->file.identity.shard,
                        previous->path, shard->path);
        }
    }
    return true;
}

/* Of two entries with one version, the active one counts. */
static bool outranks(const Warren__Member *member, const Warren__Member *other)
{
    return other == NULL || member->version > other->version ||
           (member->version == other->version && !member->drained);
}

static bool check_none_is_missing(const GPtrArray *shards, GError **error)
{
    const Warren__Member *newest[SHARDS_MAX] = {NULL};
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < shards->len; i++) {
        const store_identity_t *identity = &((audit_shard_t *)shards->pdata[i])->file.identity;
        g_hash_table_add(present, GUINT_TO_POINTER(identity->shard));
        for (size_t j = 0; j < identity->roster->n_members; j++) {
            const Warren__Member *member = identity->roster->members[j];
            if (outranks(member, newest[member->shard])) {
                newest[member->shard] = member;
            }
        }
    }
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        if (newest[shard] != NULL && !newest[shard]->drained &&
            !g_hash_table_contains(present, GUINT_TO_POINTER(shard))) {
            return FAIL(error,
                        "shard %u is missing: it is part of the world, and has not been drained; "
                        "name the folder that has shard-%u.db too",
                        shard, shard);
        }
    }
    return true;
}

GPtrArray *audit_shards_open(const char *const *folders, arena_t *arena, GError **error)
{
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func(shard_free);
    for (; *folders != NULL; folders++) {
        if (!open_folder(*folders, shards, arena, error)) {
            return NULL;
        }
    }
    g_ptr_array_sort(shards, by_number);
    if (!check_they_belong_together(shards, error) || !check_none_is_missing(shards, error)) {
        return NULL;
    }
    return g_steal_pointer(&shards);
}
