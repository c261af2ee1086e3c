#include "tests/simulator/registry.h"

#include "cluster/ownership.h"
#include "shard/placement.h"
#include "tests/simulator/network.h"

#include <string.h>

enum {
    SYNC_MS_MAX = 200,
    RETRY_MS = 300,
};

/* An image of a disk keeps all that tells one file from another. */
static const char FILE_IDENTITY[] = "the same file";

typedef struct {
    sim_process_t *process;
    occasion_t sync;
    uint64_t directory_version;
    uint64_t record_version;
} subscriber_t;

struct registry {
    directory_t *record; /* Its roster and placements. */
    Warren__ShardRecord shards[SIM_SHARDS];
    subscriber_t subscribers[SIM_PROCESSES];
    uint64_t record_version;
    int64_t down_until_ms;
    int64_t restless_until_ms; /* Reachability can change until then. */
};

registry_t *registry_new(void)
{
    registry_t *registry = g_new0(registry_t, 1);
    registry->record = directory_new();
    return registry;
}

void registry_free(registry_t *registry)
{
    directory_free(registry->record);
    g_free(registry);
}

bool registry_is_up(const sim_t *sim)
{
    return sim->now_ms >= sim->registry->down_until_ms;
}

static void sync_all_soon(sim_t *sim)
{
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        subscriber_t *subscriber = &sim->registry->subscribers[i];
        if (subscriber->process != NULL) {
            sim_schedule(sim, &subscriber->sync, sim_roll(sim, 0, sim_roll(sim, 0, SYNC_MS_MAX)));
        }
    }
}

void registry_expect_silence(sim_t *sim, int64_t ms)
{
    registry_t *registry = sim->registry;
    registry->restless_until_ms = MAX(registry->restless_until_ms, sim->now_ms + ms);
    sync_all_soon(sim);
}

void registry_go_down(sim_t *sim, int64_t ms)
{
    sim->registry->down_until_ms = MAX(sim->registry->down_until_ms, sim->now_ms + ms);
    registry_expect_silence(sim, ms);
}

uint64_t registry_judge(sim_t *sim, const sim_process_t *shard, const store_identity_t *identity)
{
    Warren__ClusterRecord cluster = WARREN__CLUSTER_RECORD__INIT;
    cluster.id = REGISTRY_CLUSTER;
    cluster.lineage = REGISTRY_CLUSTER;
    const Warren__ShardRecord *recorded = &sim->registry->shards[shard->index];
    on_record_t record = {.cluster = &cluster,
                          .roster = directory_roster(sim->registry->record, sim->arena),
                          .shard = recorded->epoch > 0 ? recorded : NULL,
                          .listings = (Warren__Listing *const[]){NULL}};
    on_file_t file = {.path = "the file",
                      .file = identity->cluster != NULL ? FILE_IDENTITY : NULL,
                      .epoch = identity->epoch,
                      .batch = identity->batch,
                      .cluster = identity->cluster,
                      .lineage = identity->lineage};
    Warren__Node node = WARREN__NODE__INIT;
    node.name = "this shard";
    node.shard = shard->index;
    Warren__Listing self = WARREN__LISTING__INIT;
    self.node = &node;
    verdict_t verdict = ownership_judge(&record, &file, &self, sim->arena);
    if (verdict.kind != VERDICT_SERVE) {
        sim_note(sim, "shard %u is refused: %s", shard->index, verdict.reason);
    }
    return verdict.kind == VERDICT_SERVE ? verdict.epoch : 0;
}

uint64_t registry_epoch(const sim_t *sim, const sim_process_t *shard)
{
    return sim->registry->shards[shard->index].epoch;
}

static void exchange_records(sim_t *sim, subscriber_t *subscriber)
{
    directory_t *record = sim->registry->record;
    directory_t *own = subscriber->process->directory;
    directory_import(record, directory_unpublished(own, sim->arena));
    directory_merge_roster(record, directory_roster(own, sim->arena));
    g_autoptr(GPtrArray) wanted = directory_wanted(own);
    if (wanted->len > 0 || subscriber->record_version != directory_version(record) ||
        !directory_is_published(own)) {
        directory_import(own, directory_export(record, sim->arena));
        directory_merge_roster(own, directory_roster(record, sim->arena));
    }
    if (wanted->len > 0) {
        const Warren__Placements *first = placement_propose(own, sim->world, true, sim->arena);
        directory_import(record, first);
        directory_import(own, first);
    }
    subscriber->record_version = directory_version(record);
    directory_set_record_state(own, RECORD_IN_TOUCH, directory_roster_version(own));
}

static sim_process_t *process_named(const sim_t *sim, const char *name)
{
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        if (sim->processes[i]->is_up && strcmp(sim->processes[i]->node->name, name) == 0) {
            return sim->processes[i];
        }
    }
    return NULL;
}

static void ping_all(sim_t *sim, const sim_process_t *self)
{
    size_t count = 0;
    const known_node_t *known = directory_nodes(self->directory, sim->arena, &count);
    for (size_t i = 0; i < count; i++) {
        const Warren__Node *node = known[i].node;
        const sim_process_t *peer = process_named(sim, node->name);
        bool answers = peer != NULL && peer->node->epoch == node->epoch &&
                       sim_process_is_running(peer) && !network_is_cut(sim, peer, self) &&
                       !network_is_cut(sim, self, peer);
        /* Silence is noticed late, or not at all if it is brief. */
        if (answers || peer == NULL || sim_chance(sim, 0.2)) {
            directory_set_reachable(self->directory, node->name, node->epoch, answers);
        }
        if (peer == NULL && registry_is_up(sim)) {
            directory_unlist_node(self->directory, node->name);
        }
    }
}

static void list_all(sim_t *sim, sim_process_t *process)
{
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        if (sim->processes[i]->is_up) {
            directory_list_node(process->directory, sim->processes[i]->node);
            process->listed_epochs[i] = sim->processes[i]->node->epoch;
        }
    }
}

static void synchronize(sim_t *sim, void *owner)
{
    subscriber_t *subscriber = owner;
    sim_process_t *process = subscriber->process;
    if (sim->now_ms <= sim->registry->restless_until_ms) {
        sim_schedule(sim, &subscriber->sync, RETRY_MS);
    }
    if (!sim_process_is_running(process)) {
        return;
    }
    if (registry_is_up(sim)) {
        exchange_records(sim, subscriber);
        list_all(sim, process);
    } else {
        directory_set_record_state(process->directory, RECORD_CUT_OFF, 0);
    }
    ping_all(sim, process);
}

void registry_join(sim_t *sim, sim_process_t *process)
{
    subscriber_t *subscriber = &sim->registry->subscribers[process->index];
    alarm_cancel(&subscriber->sync.alarm);
    *subscriber = (subscriber_t){.process = process};
    occasion_init(&subscriber->sync, subscriber, synchronize);
    exchange_records(sim, subscriber);
    list_all(sim, process);
}

void registry_list(sim_t *sim, sim_process_t *process)
{
    if (sim_process_is_shard(process)) {
        /* No batch is recorded, as if etcd were always behind, so the epoch alone must do. */
        Warren__ShardRecord *recorded = &sim->registry->shards[process->index];
        warren__shard_record__init(recorded);
        recorded->file = (char *)FILE_IDENTITY;
        recorded->epoch = process->node->epoch;
        exchange_records(sim, &sim->registry->subscribers[process->index]);
    }
    sync_all_soon(sim);
}

void registry_unlist(sim_t *sim, const sim_process_t *process)
{
    alarm_cancel(&sim->registry->subscribers[process->index].sync.alarm);
    sync_all_soon(sim);
}

void registry_notice_changes(sim_t *sim)
{
    registry_t *registry = sim->registry;
    if (registry->record_version != directory_version(registry->record)) {
        registry->record_version = directory_version(registry->record);
        sync_all_soon(sim);
    }
    for (size_t i = 0; i < SIM_PROCESSES; i++) {
        subscriber_t *subscriber = &registry->subscribers[i];
        sim_process_t *process = sim->processes[i];
        if (process->is_up &&
            subscriber->directory_version != directory_version(process->directory)) {
            subscriber->directory_version = directory_version(process->directory);
            sim_process_stir(process);
            sim_schedule(sim, &subscriber->sync, sim_roll(sim, 0, SYNC_MS_MAX));
        }
    }
}
