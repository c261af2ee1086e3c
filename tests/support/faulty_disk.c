#include "tests/support/faulty_disk.h"

#include "tests/support/unsynced.h"

#include <errno.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

enum {
    INDEX_HEADER_BYTES = 96, /* Both copies. SQLite rebuilds the index if they are invalid. */
    INDEX_REGION_BYTES = 32 * 1024,
};

typedef struct {
    char *path;
    unsigned faults;
    uint64_t syncs;
    uint64_t changes_to_live;
    GTree *unsynced; /* By file. NULL unless they are tracked. */
} rule_t;

/* The real VFS's file follows it in memory. */
typedef struct {
    sqlite3_file base;
    const char *path; /* NULL for a temporary file. */
    bool is_log;
} shim_t;

static sqlite3_vfs *real_vfs;
static sqlite3_vfs faulty_vfs;
static pthread_mutex_t rules_mutex = PTHREAD_MUTEX_INITIALIZER;
static GArray *rules;
static atomic_uint_fast64_t changes_until_death;

static sqlite3_file *real(sqlite3_file *file)
{
    return (sqlite3_file *)((shim_t *)file + 1);
}

static bool covers(const rule_t *rule, const char *path)
{
    if (path == NULL || !g_str_has_prefix(path, rule->path)) {
        return false;
    }
    const char *rest = path + strlen(rule->path);
    return *rest == '\0' || *rest == '/' || strcmp(rest, "-wal") == 0 ||
           strcmp(rest, "-journal") == 0 || strcmp(rest, ".new") == 0;
}

static bool suffers(sqlite3_file *file, disk_fault_t fault)
{
    unsigned faults = 0;
    pthread_mutex_lock(&rules_mutex);
    for (guint i = 0; i < rules->len; i++) {
        const rule_t *rule = &g_array_index(rules, rule_t, i);
        faults |= covers(rule, ((shim_t *)file)->path) ? rule->faults : 0;
    }
    pthread_mutex_unlock(&rules_mutex);
    return (faults & fault) != 0;
}

static void count_sync(const char *path)
{
    pthread_mutex_lock(&rules_mutex);
    for (guint i = 0; i < rules->len; i++) {
        rule_t *rule = &g_array_index(rules, rule_t, i);
        rule->syncs += covers(rule, path);
    }
    pthread_mutex_unlock(&rules_mutex);
}

/* False if the disk is dead, and the change must not be made. */
static bool admit_change(const char *path)
{
    if (changes_until_death > 0 && --changes_until_death == 0) {
        raise(SIGKILL);
    }
    bool is_dead = false;
    pthread_mutex_lock(&rules_mutex);
    for (guint i = 0; i < rules->len; i++) {
        rule_t *rule = &g_array_index(rules, rule_t, i);
        if (covers(rule, path)) {
            if (rule->changes_to_live > 0 && --rule->changes_to_live == 0) {
                rule->faults |= DISK_DEAD;
            }
            is_dead |= (rule->faults & DISK_DEAD) != 0;
        }
    }
    pthread_mutex_unlock(&rules_mutex);
    errno = is_dead ? EIO : errno;
    return !is_dead;
}

/* The table of unsynced writes that covers `path`, or NULL. */
static GTree *tracker_of(const char *path)
{
    GTree *tracker = NULL;
    pthread_mutex_lock(&rules_mutex);
    for (guint i = 0; i < rules->len && tracker == NULL; i++) {
        const rule_t *rule = &g_array_index(rules, rule_t, i);
        tracker = covers(rule, path) ? rule->unsynced : NULL;
    }
    pthread_mutex_unlock(&rules_mutex);
    return tracker;
}

static void note_unsynced(const char *path, int64_t offset, const void *bytes, size_t size)
{
    GTree *tracker = tracker_of(path);
    if (tracker != NULL && g_tree_lookup(tracker, path) == NULL) {
        g_tree_insert(tracker, g_strdup(path), unsynced_new(path));
    }
    if (tracker != NULL) {
        unsynced_note(g_tree_lookup(tracker, path), offset, bytes, size);
    }
}

static void forget_unsynced(const char *path)
{
    GTree *tracker = tracker_of(path);
    if (tracker != NULL) {
        g_tree_remove(tracker, path);
    }
}

static const char *path_of(const sqlite3_file *file)
{
    return ((const shim_t *)file)->path;
}

static int shim_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    if (suffers(file, DISK_READ_FAILS)) {
        errno = EIO;
        return SQLITE_IOERR_READ;
    }
    return real(file)->pMethods->xRead(real(file), bytes, size, offset);
}

static int shim_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    if (!admit_change(path_of(file))) {
        return SQLITE_IOERR_WRITE;
    }
    if (suffers(file, DISK_FULL)) {
        errno = ENOSPC;
        return SQLITE_FULL;
    }
    note_unsynced(path_of(file), offset, bytes, (size_t)size);
    return real(file)->pMethods->xWrite(real(file), bytes, size, offset);
}

static int shim_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    if (!admit_change(path_of(file))) {
        return SQLITE_IOERR_TRUNCATE;
    }
    note_unsynced(path_of(file), size, NULL, 0);
    return real(file)->pMethods->xTruncate(real(file), size);
}

static void lose_index(const shim_t *log)
{
    sqlite3_file *database = real(sqlite3_database_file_object(log->path));
    volatile void *index = NULL;
    database->pMethods->xShmMap(database, 0, INDEX_REGION_BYTES, 0, &index);
    if (index != NULL) {
        memset((void *)index, 0, INDEX_HEADER_BYTES);
    }
}

static int shim_sync(sqlite3_file *file, int flags)
{
    if (!admit_change(path_of(file))) {
        return SQLITE_IOERR_FSYNC;
    }
    if (!suffers(file, DISK_SYNC_FAILS)) {
        count_sync(path_of(file));
        forget_unsynced(path_of(file));
        return real(file)->pMethods->xSync(real(file), flags);
    }
    if (((shim_t *)file)->is_log && suffers(file, DISK_FAILED_SYNC_SHOWS)) {
        lose_index((shim_t *)file);
    }
    errno = EIO;
    return SQLITE_IOERR_FSYNC;
}

static int shim_map_index(sqlite3_file *file, int region, int size, int extend,
                          volatile void **memory)
{
    bool may_grow = extend && !suffers(file, DISK_FULL);
    int status = real(file)->pMethods->xShmMap(real(file), region, size, may_grow, memory);
    if (status == SQLITE_OK && extend && *memory == NULL) {
        errno = ENOSPC;
        return SQLITE_IOERR_SHMSIZE;
    }
    return status;
}

static int shim_close(sqlite3_file *file)
{
    return real(file)->pMethods->xClose(real(file));
}

static int shim_size(sqlite3_file *file, sqlite3_int64 *size)
{
    return real(file)->pMethods->xFileSize(real(file), size);
}

static int shim_lock(sqlite3_file *file, int level)
{
    return real(file)->pMethods->xLock(real(file), level);
}

static int shim_unlock(sqlite3_file *file, int level)
{
    return real(file)->pMethods->xUnlock(real(file), level);
}

static int shim_check_lock(sqlite3_file *file, int *is_reserved)
{
    return real(file)->pMethods->xCheckReservedLock(real(file), is_reserved);
}

static int shim_control(sqlite3_file *file, int operation, void *argument)
{
    return real(file)->pMethods->xFileControl(real(file), operation, argument);
}

static int shim_sector_size(sqlite3_file *file)
{
    return real(file)->pMethods->xSectorSize(real(file));
}

static int shim_characteristics(sqlite3_file *file)
{
    return real(file)->pMethods->xDeviceCharacteristics(real(file));
}

static int shim_lock_index(sqlite3_file *file, int offset, int count, int flags)
{
    return real(file)->pMethods->xShmLock(real(file), offset, count, flags);
}

static void shim_index_barrier(sqlite3_file *file)
{
    real(file)->pMethods->xShmBarrier(real(file));
}

static int shim_unmap_index(sqlite3_file *file, int is_deleted)
{
    return real(file)->pMethods->xShmUnmap(real(file), is_deleted);
}

static const sqlite3_io_methods SHIM_METHODS = {
    .iVersion = 2,
    .xClose = shim_close,
    .xRead = shim_read,
    .xWrite = shim_write,
    .xTruncate = shim_truncate,
    .xSync = shim_sync,
    .xFileSize = shim_size,
    .xLock = shim_lock,
    .xUnlock = shim_unlock,
    .xCheckReservedLock = shim_check_lock,
    .xFileControl = shim_control,
    .xSectorSize = shim_sector_size,
    .xDeviceCharacteristics = shim_characteristics,
    .xShmMap = shim_map_index,
    .xShmLock = shim_lock_index,
    .xShmBarrier = shim_index_barrier,
    .xShmUnmap = shim_unmap_index,
};

static int shim_open(G_GNUC_UNUSED sqlite3_vfs *vfs, const char *path, sqlite3_file *file,
                     int flags, int *granted)
{
    *(shim_t *)file = (shim_t){.path = path, .is_log = (flags & SQLITE_OPEN_WAL) != 0};
    int status = real_vfs->xOpen(real_vfs, path, real(file), flags, granted);
    file->pMethods = real(file)->pMethods != NULL ? &SHIM_METHODS : NULL;
    return status;
}

static int shim_delete(G_GNUC_UNUSED sqlite3_vfs *vfs, const char *path, int syncs_folder)
{
    if (!admit_change(path)) {
        return SQLITE_IOERR_DELETE;
    }
    forget_unsynced(path);
    return real_vfs->xDelete(real_vfs, path, syncs_folder);
}

void faulty_disk_install(void)
{
    if (real_vfs != NULL) {
        return;
    }
    rules = g_array_new(FALSE, FALSE, sizeof(rule_t));
    real_vfs = sqlite3_vfs_find(NULL);
    faulty_vfs = *real_vfs;
    faulty_vfs.zName = "faulty";
    faulty_vfs.szOsFile += (int)sizeof(shim_t);
    faulty_vfs.xOpen = shim_open;
    faulty_vfs.xDelete = shim_delete;
    sqlite3_vfs_register(&faulty_vfs, 1);
}

/* Adds the rule if it is new. The caller holds the mutex. */
static rule_t *rule_for(const char *path)
{
    for (guint i = 0; i < rules->len; i++) {
        if (strcmp(g_array_index(rules, rule_t, i).path, path) == 0) {
            return &g_array_index(rules, rule_t, i);
        }
    }
    /* SQLite names files by their real paths, which exist only as far as their folders. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *full =
        g_build_filename(real_folder != NULL ? real_folder : folder, name, NULL);

    guint i = 0;
    while (i < rules->len && strcmp(g_array_index(rules, rule_t, i).path, full) != 0) {
        i++;
    }
    if (i == rules->len) {
        rule_t rule = {.path = g_steal_pointer(&full)};
        g_array_append_val(rules, rule);
    }
    return &g_array_index(rules, rule_t, i);
}

void faulty_disk_set(const char *path, unsigned faults)
{
    pthread_mutex_lock(&rules_mutex);
    rule_for(path)->faults = faults;
    pthread_mutex_unlock(&rules_mutex);
}

void faulty_disk_kill_at(uint64_t count)
{
    changes_until_death = count;
}

uint64_t faulty_disk_syncs(const char *path)
{
    pthread_mutex_lock(&rules_mutex);
    uint64_t syncs = rule_for(path)->syncs;
    pthread_mutex_unlock(&rules_mutex);
    return syncs;
}

void faulty_disk_die_at(const char *path, uint64_t count)
{
    pthread_mutex_lock(&rules_mutex);
    rule_for(path)->changes_to_live = count;
    pthread_mutex_unlock(&rules_mutex);
}

bool faulty_disk_is_dead(const char *path)
{
    pthread_mutex_lock(&rules_mutex);
    bool is_dead = (rule_for(path)->faults & DISK_DEAD) != 0;
    pthread_mutex_unlock(&rules_mutex);
    return is_dead;
}

static int compare_paths(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    return strcmp(left, right);
}

void faulty_disk_track_unsynced(const char *folder)
{
    pthread_mutex_lock(&rules_mutex);
    rule_for(folder)->unsynced =
        g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)unsynced_free);
    pthread_mutex_unlock(&rules_mutex);
}

size_t faulty_disk_lose_power(const char *folder, GRand *random)
{
    pthread_mutex_lock(&rules_mutex);
    GTree *tracker = rule_for(folder)->unsynced;
    size_t lost = 0;
    for (GTreeNode *file = g_tree_node_first(tracker); file != NULL;
         file = g_tree_node_next(file)) {
        lost += unsynced_lose_some(g_tree_node_value(file), random);
    }
    g_tree_remove_all(tracker);
    pthread_mutex_unlock(&rules_mutex);
    return lost;
}

void faulty_disk_forget(void)
{
    pthread_mutex_lock(&rules_mutex);
    for (guint i = 0; i < rules->len; i++) {
        rule_t *rule = &g_array_index(rules, rule_t, i);
        g_free(rule->path);
        g_clear_pointer(&rule->unsynced, g_tree_unref);
    }
    g_array_set_size(rules, 0);
    pthread_mutex_unlock(&rules_mutex);
}
