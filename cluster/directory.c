/* The directory's life, its lock and listeners, and the roster. */
#include "cluster/directory_state.h"

#include <string.h>
#include <sys/eventfd.h>

static int compare_names(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    /* Shorter first, so that shard:2 comes before shard:10. */
    int by_length = (int)strlen(left) - (int)strlen(right);
    return by_length != 0 ? by_length : strcmp(left, right);
}

directory_t *directory_new(void)
{
    directory_t *directory = g_new0(directory_t, 1);
    pthread_rwlockattr_t attributes;
    pthread_rwlockattr_init(&attributes);
    /* Busy workers would otherwise keep a change waiting for ever. */
    pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlock_init(&directory->lock, &attributes);
    pthread_rwlockattr_destroy(&attributes);
    directory->version = 1;
    directory->listeners = g_array_new(false, false, sizeof(int));
    directory->world_name = "Warren";
    directory->nodes = g_tree_new_full(compare_names, NULL, NULL, node_entry_free);
    directory->shards = g_hash_table_new(NULL, NULL);
    directory->mailboxes = g_hash_table_new(g_str_hash, g_str_equal);
    directory->roster = g_array_new(false, false, sizeof(Warren__Member));
    directory->placements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    directory->unpublished = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    directory->wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return directory;
}

void directory_free(directory_t *directory)
{
    if (directory == NULL) {
        return;
    }
    g_free(directory->digest);
    g_array_unref(directory->listeners);
    g_tree_unref(directory->nodes);
    g_hash_table_unref(directory->shards);
    g_hash_table_unref(directory->mailboxes);
    g_array_unref(directory->roster);
    g_hash_table_unref(directory->placements);
    g_hash_table_unref(directory->unpublished);
    g_hash_table_unref(directory->wanted);
    pthread_rwlock_destroy(&directory->lock);
    g_free(directory);
}

void directory_lock_to_read(const directory_t *directory)
{
    pthread_rwlock_rdlock((pthread_rwlock_t *)&directory->lock);
}

void directory_lock_to_write(directory_t *directory)
{
    pthread_rwlock_wrlock(&directory->lock);
}

void directory_unlock(const directory_t *directory)
{
    pthread_rwlock_unlock((pthread_rwlock_t *)&directory->lock);
}

void directory_unlock_after(directory_t *directory, bool has_changed)
{
    directory->version += has_changed;
    for (guint i = 0; has_changed && i < directory->listeners->len; i++) {
        eventfd_write(g_array_index(directory->listeners, int, i), 1);
    }
    directory_unlock(directory);
}

uint64_t directory_version(const directory_t *directory)
{
    return directory->version;
}

void directory_add_listener(directory_t *directory, int eventfd)
{
    directory_lock_to_write(directory);
    g_array_append_val(directory->listeners, eventfd);
    directory_unlock(directory);
}

void directory_remove_listener(directory_t *directory, int eventfd)
{
    directory_lock_to_write(directory);
    for (guint i = 0; i < directory->listeners->len; i++) {
        if (g_array_index(directory->listeners, int, i) == eventfd) {
            g_array_remove_index(directory->listeners, i);
            break;
        }
    }
    directory_unlock(directory);
}

void directory_set_world(directory_t *directory, const char *name, const char *greeting)
{
    directory_lock_to_write(directory);
    directory->world_name = g_intern_string(name);
    directory->greeting = g_intern_string(greeting);
    directory_unlock(directory);
}

const char *directory_world_name(const directory_t *directory)
{
    directory_lock_to_read(directory);
    const char *name = directory->world_name;
    directory_unlock(directory);
    return name;
}

const char *directory_greeting(const directory_t *directory)
{
    directory_lock_to_read(directory);
    const char *greeting = directory->greeting;
    directory_unlock(directory);
    return greeting;
}

void directory_set_digest(directory_t *directory, const char *digest)
{
    directory_lock_to_write(directory);
    bool has_changed = g_strcmp0(directory->digest, digest) != 0;
    g_free(directory->digest);
    directory->digest = g_strdup(digest);
    directory_unlock_after(directory, has_changed);
}

char *directory_digest(const directory_t *directory, arena_t *arena)
{
    directory_lock_to_read(directory);
    char *digest = directory->digest != NULL ? arena_strdup(arena, directory->digest) : NULL;
    directory_unlock(directory);
    return digest;
}

static Warren__Member *member_at(const directory_t *directory, guint index)
{
    return &g_array_index(directory->roster, Warren__Member, index);
}

/* A shard that is not a member gets an entry of version 0, which the caller must raise. */
static Warren__Member *edit_member(directory_t *directory, uint32_t shard)
{
    guint index = 0;
    while (index < directory->roster->len && member_at(directory, index)->shard < shard) {
        index++;
    }
    if (index == directory->roster->len || member_at(directory, index)->shard != shard) {
        Warren__Member fresh = WARREN__MEMBER__INIT;
        fresh.shard = shard;
        g_array_insert_val(directory->roster, index, fresh);
    }
    return member_at(directory, index);
}

void directory_merge_roster(directory_t *directory, const Warren__Roster *roster)
{
    directory_lock_to_write(directory);
    bool has_changed = false;
    for (size_t i = 0; i < roster->n_members; i++) {
        const Warren__Member *news = roster->members[i];
        Warren__Member *member = edit_member(directory, news->shard);
        if (member->version == 0 || news->version > member->version) {
            member->version = MAX(news->version, 1);
            member->drained = news->drained;
            has_changed = true;
        }
    }
    directory->roster_version += has_changed;
    directory_unlock_after(directory, has_changed);
}

void directory_set_member(directory_t *directory, uint32_t shard, bool is_drained)
{
    directory_lock_to_write(directory);
    Warren__Member *member = edit_member(directory, shard);
    bool has_changed = member->version == 0 || (bool)member->drained != is_drained;
    member->version += has_changed;
    member->drained = is_drained;
    directory->roster_version += has_changed;
    directory_unlock_after(directory, has_changed);
}

Warren__Roster *directory_roster(const directory_t *directory, arena_t *arena)
{
    Warren__Roster *roster = arena_alloc(arena, sizeof(*roster));
    warren__roster__init(roster);
    directory_lock_to_read(directory);
    roster->n_members = directory->roster->len;
    roster->members = arena_alloc(arena, roster->n_members * sizeof(*roster->members));
    for (guint i = 0; i < directory->roster->len; i++) {
        roster->members[i] = arena_alloc(arena, sizeof(Warren__Member));
        *roster->members[i] = *member_at(directory, i);
    }
    directory_unlock(directory);
    return roster;
}

uint64_t directory_roster_version(const directory_t *directory)
{
    return directory->roster_version;
}

bool directory_is_active(const directory_t *directory, uint32_t shard)
{
    bool is_active = false;
    directory_lock_to_read(directory);
    for (guint i = 0; i < directory->roster->len; i++) {
        is_active |= member_at(directory, i)->shard == shard && !member_at(directory, i)->drained;
    }
    directory_unlock(directory);
    return is_active;
}

bool directory_find_down_shard(const directory_t *directory, uint32_t *shard)
{
    bool is_found = false;
    directory_lock_to_read(directory);
    for (guint i = 0; i < directory->roster->len && !is_found; i++) {
        *shard = member_at(directory, i)->shard;
        is_found =
            !member_at(directory, i)->drained && directory_live_shard(directory, *shard) == NULL;
    }
    directory_unlock(directory);
    return is_found;
}

void directory_set_record_state(directory_t *directory, record_state_t state,
                                uint64_t roster_version)
{
    directory_lock_to_write(directory);
    bool has_changed =
        directory->record_state != state || directory->published_roster_version != roster_version;
    directory->record_state = state;
    directory->published_roster_version = roster_version;
    directory_unlock_after(directory, has_changed);
}

record_state_t directory_record_state(const directory_t *directory)
{
    directory_lock_to_read(directory);
    record_state_t state = directory->record_state;
    directory_unlock(directory);
    return state;
}

bool directory_is_published(const directory_t *directory)
{
    directory_lock_to_read(directory);
    bool is_published = directory->record_state == RECORD_EMBEDDED ||
                        (g_hash_table_size(directory->unpublished) == 0 &&
                         directory->published_roster_version == directory->roster_version);
    directory_unlock(directory);
    return is_published;
}
