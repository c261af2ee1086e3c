/* A disk that fails on demand, file by file: an SQLite VFS around the real one.
 *
 * `path` names a database, and covers its log and journal too; or a folder, and covers every
 * database in it. Faults can be set and cleared from any thread. They reach this process only. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DISK_HEALTHY = 0,
    DISK_FULL = 1 << 0,       /* Every write fails, and so does making a log's index. */
    DISK_SYNC_FAILS = 1 << 1, /* The data lands all the same, so a crash can bring it back. */
    /* With DISK_SYNC_FAILS: SQLite loses its index of the log too, so that the commit that
     * failed turns up without a crash. */
    DISK_FAILED_SYNC_SHOWS = 1 << 2,
    DISK_READ_FAILS = 1 << 3, /* Pages that SQLite has cached are still read. */
    DISK_DEAD = 1 << 4,       /* Nothing changes any more, as when the process has died. */
} disk_fault_t;

/* Becomes the default VFS. Call it before opening the files; calling it again does nothing. */
void faulty_disk_install(void);

/* Replaces the faults of `path` with a set of disk_fault_t. */
void faulty_disk_set(const char *path, unsigned faults);

/* Ends the process with SIGKILL just before the `count`th write, sync, truncation or deletion
 * from now, on any file. For a forked child. */
void faulty_disk_kill_at(uint64_t count);

/* How many syncs have succeeded under `path` since it was first given to faulty_disk_set. */
uint64_t faulty_disk_syncs(const char *path);

/* Adds DISK_DEAD just before the `count`th change under `path` from now; 0 for never. */
void faulty_disk_die_at(const char *path, uint64_t count);
bool faulty_disk_is_dead(const char *path);

/* From now on, remembers the writes in `folder` that have not been synced. It opens the files a
 * second time, which can drop SQLite's locks, so no other process may use them. */
void faulty_disk_track_unsynced(const char *folder);

/* Loses some of those writes, and returns how many. The files must be closed. */
size_t faulty_disk_lose_power(const char *folder, GRand *random);

/* Forgets every path. */
void faulty_disk_forget(void);
