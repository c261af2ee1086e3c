#include "tests/support/faulty_disk.h"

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

static void count_sync(sqlite3_file *file)
{
    pthread_mutex_lock(&rules_mutex);
    for (guint i = 0; i < rules->len; i++) {
        rule_t *rule = &g_array_index(rules, rule_t, i);
        rule->syncs += covers(rule, ((shim_t *)file)->path);
    }
    pthread_mutex_unlock(&rules_mutex);
}

static void count_change(void)
{
    if (changes_until_death > 0 && --changes_until_death == 0) {
        raise(SIGKILL);
    }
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
    count_change();
    if (suffers(file, DISK_FULL)) {
        errno = ENOSPC;
        return SQLITE_FULL;
    }
    return real(file)->pMethods->xWrite(real(file), bytes, size, offset);
}

static int shim_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    count_change();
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
    count_change();
    if (!suffers(file, DISK_SYNC_FAILS)) {
        count_sync(file);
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
    count_change();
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
