#include "storage/snapshot_keeper.h"

#include "messages/station.h"
#include "storage/snapshot.h"

struct snapshot_keeper {
    const store_t *store;
    uint32_t shard;

    /* Of the last hold. They outlast its snapshot, so that a repeat does not take another. */
    uint64_t backup;
    uint64_t attempt;
    uint64_t name; /* From the clock, so that it differs from any before a restart. */
    char *cause;   /* Why the snapshot was abandoned. NULL if its hold merely lapsed. */

    snapshot_t *snapshot;
    bool is_holding;
    int64_t ends_at_ms;
};

snapshot_keeper_t *snapshot_keeper_new(const store_t *store, uint32_t shard)
{
    snapshot_keeper_t *keeper = g_new(snapshot_keeper_t, 1);
    *keeper = (snapshot_keeper_t){.store = store, .shard = shard};
    return keeper;
}

static void drop_snapshot(snapshot_keeper_t *keeper)
{
    g_clear_pointer(&keeper->snapshot, snapshot_free);
    g_clear_pointer(&keeper->cause, g_free);
    keeper->is_holding = false;
}

void snapshot_keeper_free(snapshot_keeper_t *keeper)
{
    drop_snapshot(keeper);
    g_free(keeper);
}

void snapshot_keeper_abandon(snapshot_keeper_t *keeper, const char *cause)
{
    if (keeper->snapshot != NULL) {
        drop_snapshot(keeper);
        keeper->cause = g_utf8_make_valid(cause, -1);
    }
}

static void abandon_after(snapshot_keeper_t *keeper, const GError *error)
{
    g_autofree char *cause = g_strconcat("cannot copy its file: ", error->message, NULL);
    snapshot_keeper_abandon(keeper, cause);
}

/* Returns a refusal, or NULL. So do the other steps. */
static char *take_snapshot(snapshot_keeper_t *keeper, const Warren__BackupRequest *request,
                           arena_t *arena, int64_t now_ms)
{
    drop_snapshot(keeper);
    g_autoptr(GError) error = NULL;
    keeper->snapshot = snapshot_take(keeper->store, &error);
    if (keeper->snapshot == NULL) {
        return arena_printf(arena, "cannot read its file: %s", error->message);
    }
    keeper->backup = request->backup;
    keeper->attempt = request->attempt;
    keeper->name = MAX(keeper->name + 1, (uint64_t)now_ms);
    keeper->is_holding = true;
    keeper->ends_at_ms = now_ms + SNAPSHOT_HOLD_MS;
    return NULL;
}

static char *hold(snapshot_keeper_t *keeper, const Warren__BackupRequest *request,
                  Warren__BackupPart *part, arena_t *arena, int64_t now_ms)
{
    bool is_same_backup = request->backup == keeper->backup;
    if (!is_same_backup && keeper->snapshot != NULL) {
        return arena_printf(
            arena, "is busy with another backup; if that was cut short, it ends within %d s",
            SNAPSHOT_IDLE_MS / 1000);
    }
    if (!is_same_backup || request->attempt > keeper->attempt) {
        char *refusal = take_snapshot(keeper, request, arena, now_ms);
        if (refusal != NULL) {
            return refusal;
        }
    }
    part->lapsed = keeper->snapshot == NULL || request->attempt != keeper->attempt;
    if (!part->lapsed) {
        part->has_snapshot = true;
        part->snapshot = keeper->name;
        part->roster = snapshot_roster(keeper->snapshot);
    }
    return NULL;
}

static bool is_about_last_hold(const snapshot_keeper_t *keeper,
                               const Warren__BackupRequest *request)
{
    return request->backup == keeper->backup && request->snapshot == keeper->name;
}

static void release(snapshot_keeper_t *keeper, const Warren__BackupRequest *request,
                    Warren__BackupPart *part, int64_t now_ms)
{
    part->lapsed = !is_about_last_hold(keeper, request) || keeper->snapshot == NULL;
    if (!part->lapsed) {
        keeper->is_holding = false;
        keeper->ends_at_ms = now_ms + SNAPSHOT_IDLE_MS;
        part->has_snapshot = true;
        part->snapshot = keeper->name;
    }
}

static char *read_chunk(snapshot_keeper_t *keeper, const Warren__BackupRequest *request,
                        Warren__BackupPart *part, arena_t *arena, int64_t now_ms)
{
    if (is_about_last_hold(keeper, request) && keeper->cause != NULL) {
        return keeper->cause;
    }
    if (!is_about_last_hold(keeper, request) || keeper->snapshot == NULL || keeper->is_holding) {
        return "no longer has its copy; it may have restarted";
    }
    keeper->ends_at_ms = now_ms + SNAPSHOT_IDLE_MS;
    if (!snapshot_is_copied(keeper->snapshot)) {
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    if (!snapshot_read(keeper->snapshot, request->offset, arena, &part->chunk, &error)) {
        abandon_after(keeper, error);
        return keeper->cause;
    }
    part->has_chunk = true;
    part->has_size = true;
    part->size = snapshot_size(keeper->snapshot);
    return NULL;
}

static void end_backup(snapshot_keeper_t *keeper, uint64_t backup)
{
    if (backup == keeper->backup) {
        drop_snapshot(keeper);
        keeper->attempt = UINT64_MAX;
    }
}

Warren__BackupPart *snapshot_keeper_answer(snapshot_keeper_t *keeper,
                                           const Warren__BackupRequest *request,
                                           const char *failing, arena_t *arena, int64_t now_ms)
{
    Warren__BackupPart *part = arena_alloc_raw(arena, sizeof(*part));
    warren__backup_part__init(part);
    part->shard = keeper->shard;
    if (request->step == WARREN__BACKUP_REQUEST__STEP__DROP) {
        end_backup(keeper, request->backup);
    } else if (failing != NULL) {
        part->refusal = arena_printf(arena, "cannot save: %s", failing);
    } else if (request->step == WARREN__BACKUP_REQUEST__STEP__HOLD) {
        part->refusal = hold(keeper, request, part, arena, now_ms);
    } else if (request->step == WARREN__BACKUP_REQUEST__STEP__RELEASE) {
        release(keeper, request, part, now_ms);
    } else if (request->step == WARREN__BACKUP_REQUEST__STEP__READ) {
        part->refusal = read_chunk(keeper, request, part, arena, now_ms);
    } else {
        part->refusal = "does not know that step of a backup";
    }
    part->has_lapsed = part->lapsed;
    return part;
}

int64_t snapshot_keeper_turn(snapshot_keeper_t *keeper, int64_t now_ms)
{
    if (keeper->snapshot == NULL) {
        return STATION_NO_DEADLINE;
    }
    g_autoptr(GError) error = NULL;
    if (now_ms >= keeper->ends_at_ms && keeper->is_holding) {
        drop_snapshot(keeper);
    } else if (now_ms >= keeper->ends_at_ms) {
        snapshot_keeper_abandon(keeper, "dropped its copy, which nobody had asked for in a while");
    } else if (keeper->is_holding || snapshot_is_copied(keeper->snapshot)) {
        return keeper->ends_at_ms;
    } else if (!snapshot_copy_slice(keeper->snapshot, &error)) {
        abandon_after(keeper, error);
    }
    return now_ms;
}

bool snapshot_keeper_is_holding(const snapshot_keeper_t *keeper)
{
    return keeper->is_holding;
}
