#include "bench/single_commit.h"

#include "messages/errors.h"
#include "storage/database.h"

#include <errno.h>
#include <linux/magic.h>
#include <sched.h>
#include <sys/vfs.h>

enum {
    /* Until its first checkpoint the log grows, which makes each sync slower. */
    WARM_UP_COMMITS = 1100,
    MEASURED_S_MAX = 2,
};

static const char SET_UP[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
    "CREATE TABLE items (id INTEGER PRIMARY KEY, is_held INTEGER NOT NULL)";
static const char TOGGLE[] =
    "INSERT INTO items VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET is_held = NOT is_held";

static bool check_is_on_disk(const char *folder, GError **error)
{
    struct statfs system;
    if (statfs(folder, &system) != 0) {
        return FAIL(error, "%s: %s", folder, g_strerror(errno));
    }
    return (system.f_type != TMPFS_MAGIC && system.f_type != RAMFS_MAGIC) ||
           FAIL(error, "%s is held in memory: set TMPDIR to a folder on a disk", folder);
}

static bool toggle(sqlite3_stmt *statement, uint32_t item, GError **error)
{
    sqlite3_bind_int64(statement, 1, item);
    return database_run(statement, error);
}

static bool measure(const bench_t *bench, const venue_t *venue, sqlite3 *db, double *per_second,
                    GError **error)
{
    g_autoptr(sqlite3_stmt) statement = database_prepare(db, TOGGLE, error);
    bool ok = statement != NULL;
    for (uint32_t i = 0; ok && i < WARM_UP_COMMITS; i++) {
        ok = toggle(statement, i % venue->players, error);
    }
    int64_t started_us = g_get_monotonic_time();
    int64_t elapsed_us = 0;
    uint32_t commits = 0;
    while (ok && elapsed_us < MIN(bench->seconds, MEASURED_S_MAX) * G_TIME_SPAN_SECOND) {
        ok = toggle(statement, commits++ % venue->players, error);
        elapsed_us = g_get_monotonic_time() - started_us;
    }
    *per_second = (double)commits * G_USEC_PER_SEC / (double)MAX(elapsed_us, 1);
    return ok;
}

bool single_commit_run(const bench_t *bench, const venue_t *venue, double *per_second,
                       GError **error)
{
    const char *path = arena_printf(venue->arena, "%s/plain.db", venue->folder);
    if (!check_is_on_disk(venue->folder, error) || !g_file_set_contents(path, "", 0, error)) {
        return false;
    }
    g_autoptr(sqlite3) db = database_open(path, DATABASE_WRITE, error);
    if (db == NULL || !database_execute(db, SET_UP, error)) {
        return false;
    }
    cpu_set_t own;
    cpu_set_t servers;
    CPU_ZERO(&servers);
    CPU_SET((size_t)venue->core, &servers);
    if (sched_getaffinity(0, sizeof(own), &own) != 0 ||
        sched_setaffinity(0, sizeof(servers), &servers) != 0) {
        return FAIL(error, "cannot move to the servers' core: %s", g_strerror(errno));
    }
    bool ok = measure(bench, venue, db, per_second, error);
    sched_setaffinity(0, sizeof(own), &own);
    return ok;
}
