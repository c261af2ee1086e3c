#include "cluster/ownership.h"

#include <inttypes.h>
#include <string.h>

#define STALE_REMEDY \
    "Start the shard on the folder that it last ran on, or restore a backup of all shards"

const Warren__Member *roster_find(const Warren__Roster *roster, uint32_t shard)
{
    for (size_t i = 0; roster != NULL && i < roster->n_members; i++) {
        if (roster->members[i]->shard == shard) {
            return roster->members[i];
        }
    }
    return NULL;
}

const char *ownership_mismatch(const Warren__Listing *self, const Warren__Listing *other,
                               arena_t *arena)
{
    if (self->protocol != other->protocol) {
        return arena_printf(arena,
                            "this build has bus protocol version %u, but %s has version %u. Use "
                            "the same build, or stop all nodes and then start them on the new one",
                            self->protocol, other->node->name, other->protocol);
    }
    if (g_strcmp0(self->key_hash, other->key_hash) != 0) {
        return arena_printf(arena,
                            "%s has another key than this node. Give every node a copy of the "
                            "same --key file",
                            other->node->name);
    }
    if (self->world_hash != NULL && other->world_hash != NULL &&
        strcmp(self->world_hash, other->world_hash) != 0) {
        return arena_printf(arena,
                            "this shard has the world \"%s\" (%s), but %s serves a different "
                            "world, \"%s\" (%s). Give it the same files, or bring the others to "
                            "its files with `warren admin reload running`",
                            self->world_name, self->world_hash, other->node->name,
                            other->world_name, other->world_hash);
    }
    return NULL;
}

const char *ownership_find_mismatch(const Warren__Listing *self, Warren__Listing *const *listings,
                                    arena_t *arena)
{
    const char *reason = NULL;
    for (; *listings != NULL && reason == NULL; listings++) {
        if (strcmp((*listings)->node->name, self->node->name) != 0) {
            reason = ownership_mismatch(self, *listings, arena);
        }
    }
    return reason;
}

static verdict_t refuse(const char *reason)
{
    return (verdict_t){.kind = VERDICT_REFUSE, .reason = reason};
}

static verdict_t wait_for(const char *reason)
{
    return (verdict_t){.kind = VERDICT_WAIT, .reason = reason};
}

static verdict_t refuse_empty_folder(const on_file_t *file, uint32_t shard, arena_t *arena)
{
    return refuse(arena_printf(arena,
                               "%s is missing, but shard %u is part of this world. Give --data "
                               "the folder that has it, or restore a backup of all shards. A new "
                               "shard needs a new --id",
                               file->path, shard));
}

static verdict_t judge_other_cluster(const on_record_t *record, const on_file_t *file,
                                     arena_t *arena)
{
    if (!file->is_unstarted_backup || strcmp(file->lineage, record->cluster->lineage) != 0) {
        return refuse(arena_printf(
            arena,
            "%s%s belongs to another cluster (%s) than the one in etcd (%s). Check --data, or "
            "start all of its shards with an --etcd-prefix of their own",
            file->file == NULL ? "the folder of " : "", file->path, file->cluster,
            record->cluster->id));
    }
    for (Warren__Listing *const *at = record->listings; *at != NULL; at++) {
        if ((*at)->node->has_shard) {
            return wait_for(arena_printf(arena,
                                         "%s is a backup, but %s is still running. Stop all "
                                         "shards before you restore",
                                         file->path, (*at)->node->name));
        }
    }
    return (verdict_t){.kind = VERDICT_RESTORE};
}

/* Whether nothing on record is lost if the shard starts again from nothing. */
static bool is_vacant(const on_record_t *record, uint32_t shard)
{
    for (size_t i = 0; record->placements != NULL && i < record->placements->n_placements; i++) {
        if (record->placements->placements[i]->shard == shard) {
            return false;
        }
    }
    const Warren__Member *member = roster_find(record->roster, shard);
    return member != NULL ? member->drained : record->shard == NULL;
}

static bool is_listed(const on_record_t *record, const char *name)
{
    bool is_found = false;
    for (Warren__Listing *const *at = record->listings; *at != NULL; at++) {
        is_found |= strcmp((*at)->node->name, name) == 0;
    }
    return is_found;
}

static const char *find_staleness(const Warren__ShardRecord *recorded, const on_file_t *file,
                                  arena_t *arena)
{
    bool is_same_file = strcmp(recorded->file, file->file) == 0;
    if (is_same_file && file->epoch >= recorded->epoch && file->batch >= recorded->batch) {
        return NULL;
    }
    return arena_printf(
        arena,
        "%s is a stale copy: it is at epoch %" PRIu64 " and batch %" PRIu64
        ", and etcd has %s at epoch %" PRIu64 " and batch %" PRIu64 ". %s",
        file->path, file->epoch, file->batch, is_same_file ? "it" : "another file", recorded->epoch,
        recorded->batch,
        file->is_unstarted_backup
            ? "This backup has been started here before; to start it again, give all its shards "
              "and the gateways a new --etcd-prefix"
            : STALE_REMEDY);
}

static const char *find_double(const on_record_t *record, const on_file_t *file, uint32_t shard,
                               arena_t *arena)
{
    if (record->placements == NULL || file->holdings == NULL) {
        return NULL;
    }
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < file->holdings->n_placements; i++) {
        Warren__Placement *holding = file->holdings->placements[i];
        g_hash_table_insert(held, holding->address, holding);
    }
    for (size_t i = 0; i < record->placements->n_placements; i++) {
        const Warren__Placement *recorded = record->placements->placements[i];
        const Warren__Placement *holding = g_hash_table_lookup(held, recorded->address);
        if (holding != NULL && holding->shard == shard && recorded->shard != shard &&
            recorded->generation >= holding->generation) {
            return arena_printf(arena,
                                "%s holds %s, but etcd has that on shard %u. If `warren audit` "
                                "passes on all the shards' folders, start them with a new "
                                "--etcd-prefix; if not, restore a backup",
                                file->path, holding->address, recorded->shard);
        }
    }
    return NULL;
}

static verdict_t judge_in_cluster(const on_record_t *record, const on_file_t *file,
                                  const Warren__Listing *self, arena_t *arena)
{
    uint32_t shard = self->node->shard;
    bool is_own = record->shard != NULL && g_strcmp0(record->shard->file, file->file) == 0;
    bool is_blank = file->file == NULL || (!is_own && file->batch == 0);
    const char *reason = NULL;
    if (is_blank && is_vacant(record, shard)) {
        if (is_listed(record, self->node->name)) {
            return wait_for(
                arena_printf(arena, "shard %u is running on another folder. Stop it first", shard));
        }
    } else if (file->file == NULL) {
        return refuse_empty_folder(file, shard, arena);
    } else if (record->shard != NULL) {
        reason = find_staleness(record->shard, file, arena);
    }
    reason = reason != NULL ? reason : find_double(record, file, shard, arena);
    if (reason != NULL) {
        return refuse(reason);
    }
    uint64_t recorded_epoch = record->shard != NULL ? record->shard->epoch : 0;
    return (verdict_t){.kind = VERDICT_SERVE, .epoch = MAX(file->epoch, recorded_epoch) + 1};
}

verdict_t ownership_judge(const on_record_t *record, const on_file_t *file,
                          const Warren__Listing *self, arena_t *arena)
{
    const Warren__Member *member = roster_find(file->roster, self->node->shard);
    if (file->file == NULL && member != NULL && !member->drained) {
        return refuse_empty_folder(file, member->shard, arena);
    }
    verdict_t verdict = {.kind = VERDICT_FOUND};
    if (record->cluster != NULL) {
        verdict = file->cluster != NULL && strcmp(file->cluster, record->cluster->id) != 0
                      ? judge_other_cluster(record, file, arena)
                      : judge_in_cluster(record, file, self, arena);
    }
    const char *mismatch =
        verdict.reason == NULL ? ownership_find_mismatch(self, record->listings, arena) : NULL;
    return mismatch != NULL ? wait_for(mismatch) : verdict;
}

const char *ownership_loss(const on_record_t *record, const char *cluster,
                           const Warren__ShardRecord *own, arena_t *arena)
{
    if (record->cluster != NULL && strcmp(record->cluster->id, cluster) != 0) {
        return arena_printf(arena, "etcd now holds another cluster (%s) than this shard's (%s)",
                            record->cluster->id, cluster);
    }
    const Warren__ShardRecord *recorded = record->shard;
    if (recorded != NULL &&
        (recorded->epoch > own->epoch ||
         (recorded->epoch == own->epoch && strcmp(recorded->file, own->file) != 0))) {
        return arena_printf(arena,
                            "another process has taken this shard over, with epoch %" PRIu64
                            " to this one's %" PRIu64,
                            recorded->epoch, own->epoch);
    }
    return NULL;
}
