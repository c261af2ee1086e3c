#include "storage/roster.h"

#include "messages/address.h"
#include "messages/errors.h"

typedef struct {
    arena_t *arena;
    Warren__Roster *roster;
} reading_t;

static bool add_member(void *context, sqlite3_stmt *row, GError **error)
{
    const reading_t *reading = context;
    int64_t shard = sqlite3_column_int64(row, 0);
    if (shard < 0 || shard >= SHARDS_MAX || reading->roster->n_members == SHARDS_MAX) {
        return FAIL(error, "its roster is damaged");
    }
    Warren__Member *member = arena_alloc_raw(reading->arena, sizeof(*member));
    warren__member__init(member);
    member->shard = (uint32_t)shard;
    member->version = (uint64_t)sqlite3_column_int64(row, 1);
    member->drained = sqlite3_column_int(row, 2) != 0;
    reading->roster->members[reading->roster->n_members++] = member;
    return true;
}

Warren__Roster *roster_read(sqlite3 *db, arena_t *arena, GError **error)
{
    Warren__Roster *roster = arena_alloc_raw(arena, sizeof(*roster));
    warren__roster__init(roster);
    roster->members = arena_alloc(arena, SHARDS_MAX * sizeof(*roster->members));
    reading_t reading = {.arena = arena, .roster = roster};
    bool ok = database_query(db, "SELECT shard, version, drained FROM roster ORDER BY shard",
                             add_member, &reading, error);
    return ok ? roster : NULL;
}

bool roster_replace(sqlite3 *db, const Warren__Roster *roster, GError **error)
{
    g_autoptr(sqlite3_stmt) insert = database_prepare(
        db, "REPLACE INTO roster (shard, version, drained) VALUES (?, ?, ?)", error);
    bool ok = insert != NULL && database_execute(db, "DELETE FROM roster", error);
    for (size_t i = 0; ok && i < roster->n_members; i++) {
        const Warren__Member *member = roster->members[i];
        sqlite3_bind_int64(insert, 1, member->shard);
        sqlite3_bind_int64(insert, 2, (int64_t)member->version);
        sqlite3_bind_int(insert, 3, member->drained != 0);
        ok = database_run(insert, error);
    }
    return ok;
}
