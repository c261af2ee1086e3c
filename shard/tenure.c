#include "shard/tenure.h"

#include "cluster/enrolment.h"
#include "content/changes.h"
#include "messages/address.h"
#include "messages/errors.h"
#include "shard/placement.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

enum {
    /* Another process can get in the way for a moment, as when it looks at the lock. */
    ATTEMPTS_MAX = 3,
    GIVE_WAY_MS = 3000, /* Enough for a running shard to find that etcd is back. */
};

struct tenure {
    tenure_options_t options;
    uint32_t shard;
    char *path;
    enrolment_t enrolment;
    store_t *store;
    bool has_given_way;
    bool may_be_outdated; /* It has stood by since it read the world's files. */
    char digest[WORLD_DIGEST_DIGITS + 1];

    arena_t *arena; /* For the rest, which each look at etcd replaces. */
    on_record_t record;
    on_file_t file;
    verdict_t verdict;
    Warren__ClusterRecord cluster;
    Warren__ShardRecord claim;
    shard_duties_t duties;
};

static void describe_world(tenure_t *tenure)
{
    g_autoptr(world_t) world = edition_take(tenure->options.edition);
    g_strlcpy(tenure->digest, world_digest(world, tenure->arena), sizeof(tenure->digest));
    tenure->options.self->world_hash = tenure->digest;
    tenure->options.self->world_name = (char *)g_intern_string(world_content(world)->world->name);
}

tenure_t *tenure_new(const tenure_options_t *options)
{
    tenure_t *tenure = g_new0(tenure_t, 1);
    tenure->options = *options;
    tenure->shard = options->self->node->shard;
    tenure->path = store_path(options->folder, tenure->shard);
    tenure->enrolment = (enrolment_t){.etcd = options->etcd, .self = options->self};
    tenure->arena = arena_new();
    describe_world(tenure);
    return tenure;
}

void tenure_free(tenure_t *tenure)
{
    if (tenure != NULL) {
        store_close(tenure->store);
        arena_free(tenure->arena);
        g_free(tenure->path);
        g_free(tenure);
    }
}

/* The newer entry for each shard. Either may be NULL. With `joiner`, that shard is active. */
static Warren__Roster *merge_rosters(const Warren__Roster *left, const Warren__Roster *right,
                                     const uint32_t *joiner, arena_t *arena)
{
    g_autoptr(directory_t) merged = directory_new();
    if (left != NULL) {
        directory_merge_roster(merged, left);
    }
    if (right != NULL) {
        directory_merge_roster(merged, right);
    }
    if (joiner != NULL) {
        directory_set_member(merged, *joiner, false);
    }
    return directory_roster(merged, arena);
}

static void take_identity(tenure_t *tenure, const store_identity_t *identity)
{
    on_file_t *file = &tenure->file;
    file->cluster = identity->cluster;
    file->lineage = identity->lineage;
    file->is_unstarted_backup = identity->is_unstarted_backup;
    file->roster = merge_rosters(file->roster, identity->roster, NULL, tenure->arena);
}

static bool read_siblings(tenure_t *tenure, GError **error)
{
    for (uint32_t shard = 0; shard < SHARDS_MAX; shard++) {
        g_autofree char *path = store_path(tenure->options.folder, shard);
        store_identity_t identity = {0};
        if (shard != tenure->shard && !store_identify(path, tenure->arena, &identity, error)) {
            return false;
        }
        if (identity.cluster == NULL) {
            continue;
        }
        if (tenure->file.cluster != NULL && strcmp(tenure->file.cluster, identity.cluster) != 0) {
            return FAIL(error, "%s is from another cluster than the rest of its folder", path);
        }
        take_identity(tenure, &identity);
    }
    return true;
}

static bool read_file(tenure_t *tenure, GError **error)
{
    on_file_t *file = &tenure->file;
    *file = (on_file_t){.path = tenure->path};
    store_identity_t identity = {0};
    if (!store_identify(tenure->path, tenure->arena, &identity, error)) {
        return false;
    }
    if (identity.cluster == NULL) {
        return read_siblings(tenure, error);
    }
    if (identity.shard != tenure->shard) {
        return FAIL(error, "%s is the file of shard %u; give it its own name back", tenure->path,
                    identity.shard);
    }
    struct statx status = {0};
    if (statx(AT_FDCWD, tenure->path, 0, STATX_INO | STATX_BTIME, &status) != 0) {
        return FAIL(error, "%s: %s", tenure->path, g_strerror(errno));
    }
    file->file = arena_printf(tenure->arena, "%llu %lld.%09u", status.stx_ino,
                              status.stx_btime.tv_sec, status.stx_btime.tv_nsec);
    file->epoch = identity.epoch;
    file->batch = identity.batch;
    take_identity(tenure, &identity);
    if (tenure->store != NULL) {
        file->holdings = store_holdings(tenure->store, tenure->arena, error);
    }
    return tenure->store == NULL || file->holdings != NULL;
}

static void describe_cluster(tenure_t *tenure, const char *id, const char *lineage)
{
    g_autoptr(world_t) world = edition_take(tenure->options.edition);
    const Warren__WorldDef *about = world_content(world)->world;
    warren__cluster_record__init(&tenure->cluster);
    tenure->cluster.id = arena_strdup(tenure->arena, id);
    tenure->cluster.lineage = arena_strdup(tenure->arena, lineage);
    tenure->cluster.world_name = (char *)g_intern_string(about->name);
    tenure->cluster.greeting = (char *)g_intern_string(about->greeting);
}

static void found(tenure_t *tenure)
{
    const on_file_t *file = &tenure->file;
    g_autofree char *fresh = g_uuid_string_random();
    describe_cluster(tenure, file->cluster != NULL ? file->cluster : fresh,
                     file->cluster != NULL ? file->lineage : fresh);
    if (tenure->verdict.kind == VERDICT_RESTORE) {
        g_message("restoring the backup in %s in place of the cluster %s", tenure->options.folder,
                  tenure->record.cluster->id);
    }
    enrolment_found(&tenure->enrolment, &tenure->cluster,
                    merge_rosters(file->roster, NULL, NULL, tenure->arena));
}

/* An etcd that comes back empty may have a world, whose shards would stop at the sight of a new
 * cluster id. So a shard with no data lets them write first. */
static bool must_give_way(const tenure_t *tenure)
{
    return tenure->file.cluster == NULL && tenure->enrolment.is_cut_off && !tenure->has_given_way;
}

static bool give_way(tenure_t *tenure)
{
    tenure->has_given_way = true;
    g_message("etcd holds no world. Waiting %d s, in case other shards bring one",
              GIVE_WAY_MS / 1000);
    return etcd_link_sleep(etcd_link(tenure->options.etcd), GIVE_WAY_MS);
}

/* A standby hears of no reload. Unless a shard is listed with its world, it reads the files again.
 */
static void catch_up_with_reloads(tenure_t *tenure)
{
    tenure->may_be_outdated = false;
    for (Warren__Listing *const *at = tenure->record.listings; *at != NULL; at++) {
        if (g_strcmp0((*at)->world_hash, tenure->digest) == 0) {
            return;
        }
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(world_t) world = world_load(edition_path(tenure->options.edition), &error);
    if (world == NULL) {
        g_warning("keeping the world as it was at the start, as its files have problems:\n%s",
                  error->message);
        return;
    }
    edition_put(tenure->options.edition, world);
    describe_world(tenure);
}

/* Returns true once the verdict is to serve. */
static bool await_leave(tenure_t *tenure, GError **error)
{
    for (;;) {
        arena_reset(tenure->arena);
        /* etcd first: a file that is in use can only be ahead of an earlier record. */
        if (!enrolment_read(&tenure->enrolment, tenure->arena, &tenure->record, error) ||
            !read_file(tenure, error)) {
            return false;
        }
        if (tenure->may_be_outdated) {
            catch_up_with_reloads(tenure);
        }
        tenure->verdict =
            ownership_judge(&tenure->record, &tenure->file, tenure->options.self, tenure->arena);
        switch (tenure->verdict.kind) {
        case VERDICT_SERVE:
            describe_cluster(tenure, tenure->record.cluster->id, tenure->record.cluster->lineage);
            return true;
        case VERDICT_REFUSE:
            return FAIL(error, "%s", tenure->verdict.reason);
        case VERDICT_WAIT:
            if (!enrolment_bear_with(&tenure->enrolment, tenure->verdict.reason, error)) {
                return false;
            }
            break;
        case VERDICT_FOUND:
        case VERDICT_RESTORE:
            if (!must_give_way(tenure)) {
                found(tenure);
            } else if (!give_way(tenure)) {
                return false;
            }
            break;
        }
    }
}

/* The file is judged before it is opened, so that a refusal leaves the folder as it was. */
static bool try_lock(tenure_t *tenure, GError **error)
{
    if (!await_leave(tenure, error)) {
        return false;
    }
    if (g_mkdir_with_parents(tenure->options.folder, S_IRWXU) != 0) {
        return FAIL(error, "cannot use the data folder %s: %s", tenure->options.folder,
                    g_strerror(errno));
    }
    store_identity_t identity = {
        .cluster = tenure->cluster.id, .lineage = tenure->cluster.lineage, .shard = tenure->shard};
    tenure->store = store_open(tenure->path, &identity, error);
    return tenure->store != NULL;
}

bool tenure_lock(tenure_t *tenure, GError **error)
{
    bool is_standby = false;
    int attempts = 0;
    do {
        g_autoptr(GError) problem = NULL;
        if (store_is_locked(tenure->path)) {
            if (!is_standby) {
                g_message("standby: another process has %s, and this one takes over when it ends",
                          tenure->path);
            }
            is_standby = true;
            tenure->may_be_outdated = true;
            attempts = 0;
        } else if (try_lock(tenure, &problem)) {
            return true;
        } else if (problem != NULL && ++attempts == ATTEMPTS_MAX) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
    } while (enrolment_pause(&tenure->enrolment));
    return false;
}

static uint64_t last_batch(void *context)
{
    const tenure_t *tenure = context;
    return store_batch(tenure->store);
}

static Warren__Placements *propose(void *context, arena_t *arena)
{
    const tenure_t *tenure = context;
    g_autoptr(world_t) world = edition_take(tenure->options.edition);
    return placement_propose(tenure->options.directory, world, true, arena);
}

static void fill_directory(const tenure_t *tenure, const Warren__Roster *roster)
{
    directory_t *directory = tenure->options.directory;
    directory_set_world(directory, tenure->cluster.world_name, tenure->cluster.greeting);
    directory_set_digest(directory, tenure->digest);
    directory_merge_roster(directory, roster);
    directory_set_record_state(directory, RECORD_CUT_OFF, 0);
    const Warren__Placements *holdings = tenure->file.holdings;
    for (size_t i = 0; i < holdings->n_placements; i++) {
        const Warren__Placement *held = holdings->placements[i];
        directory_learn(directory, held->address, (placement_t){held->shard, held->generation});
    }
    directory_import(directory, tenure->record.placements);
}

bool tenure_claim(tenure_t *tenure, GError **error)
{
    const Warren__Roster *roster = NULL;
    do {
        if (!await_leave(tenure, error)) {
            return false;
        }
        roster = merge_rosters(tenure->file.roster, tenure->record.roster, &tenure->shard,
                               tenure->arena);
        warren__shard_record__init(&tenure->claim);
        tenure->claim.file = (char *)tenure->file.file;
        tenure->claim.epoch = tenure->verdict.epoch;
        tenure->claim.batch = tenure->file.batch;
        if (!store_begin_epoch(tenure->store, tenure->claim.epoch, roster, error)) {
            return false;
        }
    } while (!enrolment_claim(&tenure->enrolment, &tenure->cluster, roster, &tenure->claim));

    fill_directory(tenure, roster);
    tenure->duties = (shard_duties_t){.cluster = &tenure->cluster,
                                      .claim = &tenure->claim,
                                      .context = tenure,
                                      .batch = last_batch,
                                      .propose = propose};
    return true;
}

store_t *tenure_store(const tenure_t *tenure)
{
    return tenure->store;
}

const shard_duties_t *tenure_duties(const tenure_t *tenure)
{
    return &tenure->duties;
}
