#include "shard/desk/status.h"

#include "messages/address.h"
#include "messages/stats.h"

enum {
    PATIENCE_MS = 1000
};

typedef struct {
    const directory_t *directory;
    arena_t *arena;
    const Warren__Stats *stats;
    const known_node_t *nodes;
    size_t node_count;
    uint32_t rooms[SHARDS_MAX];
    uint32_t buckets[SHARDS_MAX];
} survey_t;

void status_start(job_t *job)
{
    job->give_up_at_ms = job->desk->now_ms + PATIENCE_MS;
    job_gather(job, MAILBOXES_WORKERS | MAILBOXES_STORES | MAILBOXES_GATEWAYS, &STATS_REQUEST);
}

void status_start_with_activity(job_t *job)
{
    job->give_up_at_ms = job->desk->now_ms + PATIENCE_MS;
    job_gather(job, MAILBOXES_STORES | MAILBOXES_GATEWAYS, &STATS_REQUEST);
    g_autoptr(GPtrArray) workers = directory_mailboxes(job->desk->directory, MAILBOXES_WORKERS);
    for (guint i = 0; i < workers->len; i++) {
        job_ask_also(job, workers->pdata[i], job->request);
    }
}

static void count_placement(void *context, const char *address, placement_t placement)
{
    survey_t *survey = context;
    uint32_t shard = placement.shard % SHARDS_MAX;
    survey->rooms[shard] += address_is_counted_room(address);
    survey->buckets[shard] += g_str_has_prefix(address, ADDRESS_ACCOUNTS) != 0;
}

/* NULL if the shard is not listed. */
static const known_node_t *node_of(const survey_t *survey, uint32_t shard)
{
    for (size_t i = 0; i < survey->node_count; i++) {
        if (survey->nodes[i].node->has_shard && survey->nodes[i].node->shard == shard) {
            return &survey->nodes[i];
        }
    }
    return NULL;
}

/* These two return how many stations they found. */

static uint32_t add_workers(Warren__ShardStatus *line, const Warren__Stats *stats)
{
    uint32_t found = 0;
    for (size_t i = 0; i < stats->n_workers; i++) {
        const Warren__WorkerStats *worker = stats->workers[i];
        if (worker->shard == line->shard) {
            found++;
            line->loaded += worker->rooms_loaded;
            line->players += worker->players;
            line->queued += worker->queued;
            line->unsaved_bytes += worker->uncommitted_bytes;
            line->mail += worker->mail_pending;
            line->leaving += worker->leaving;
        }
    }
    return found;
}

static uint32_t add_store(Warren__ShardStatus *line, const Warren__Stats *stats)
{
    for (size_t i = 0; i < stats->n_stores; i++) {
        const Warren__StoreStats *store = stats->stores[i];
        if (store->shard == line->shard) {
            line->commit_mean_us = store->commit_mean_us;
            line->commit_max_us = store->commit_max_us;
            line->trouble = store->failing;
            return 1;
        }
    }
    return 0;
}

static Warren__ShardStatus *describe_shard(const survey_t *survey, const Warren__Member *member)
{
    Warren__ShardStatus *line = arena_alloc_raw(survey->arena, sizeof(*line));
    warren__shard_status__init(line);
    line->shard = member->shard;
    line->rooms = survey->rooms[member->shard % SHARDS_MAX];
    line->buckets = survey->buckets[member->shard % SHARDS_MAX];
    const known_node_t *known = node_of(survey, member->shard);
    line->running = known != NULL && known->is_reachable;
    line->state = line->running ? WARREN__STATUS__STATE__UP : WARREN__STATUS__STATE__DOWN;
    if (member->drained) {
        line->state = WARREN__STATUS__STATE__DRAINED;
    }
    if (known == NULL) {
        return line;
    }
    line->has_epoch = known->node->has_epoch;
    line->epoch = known->node->epoch;
    line->bus = known->node->bus;
    line->metrics = known->node->metrics;
    uint32_t answers = add_workers(line, survey->stats) + add_store(line, survey->stats);
    uint32_t asked = known->node->workers + 1;
    if (line->running && answers < asked && line->trouble == NULL) {
        line->trouble = arena_printf(survey->arena, "%u of its %u threads did not answer",
                                     asked - answers, asked);
    }
    return line;
}

static Warren__GatewayStatus *describe_gateway(const survey_t *survey, const known_node_t *known)
{
    Warren__GatewayStatus *line = arena_alloc_raw(survey->arena, sizeof(*line));
    warren__gateway_status__init(line);
    line->gateway = known->node->name;
    line->state = known->is_reachable ? WARREN__STATUS__STATE__UP : WARREN__STATUS__STATE__DOWN;
    line->telnet = known->node->telnet;
    line->web = known->node->web;
    line->bus = known->node->bus;
    line->metrics = known->node->metrics;
    line->trouble = known->is_reachable ? "it did not answer" : NULL;
    for (size_t i = 0; i < survey->stats->n_gateways; i++) {
        const Warren__GatewayStats *gateway = survey->stats->gateways[i];
        if (g_str_equal(gateway->gateway, line->gateway)) {
            line->connections = gateway->connections;
            line->players = gateway->players;
            line->trouble = NULL;
        }
    }
    return line;
}

static void list_shards(const survey_t *survey, Warren__Status *status)
{
    const Warren__Roster *roster = directory_roster(survey->directory, survey->arena);
    status->shards = arena_alloc(survey->arena, roster->n_members * sizeof(*status->shards));
    for (size_t i = 0; i < roster->n_members; i++) {
        Warren__ShardStatus *line = describe_shard(survey, roster->members[i]);
        status->shards[status->n_shards++] = line;
        status->shards_up += line->state == WARREN__STATUS__STATE__UP;
        status->shards_down += line->state == WARREN__STATUS__STATE__DOWN;
        status->rooms += line->rooms;
        status->rooms_loaded += line->loaded;
    }
}

static void list_gateways(const survey_t *survey, Warren__Status *status)
{
    status->gateways = arena_alloc(survey->arena, survey->node_count * sizeof(*status->gateways));
    for (size_t i = 0; i < survey->node_count; i++) {
        if (!survey->nodes[i].node->has_shard) {
            Warren__GatewayStatus *line = describe_gateway(survey, &survey->nodes[i]);
            status->gateways[status->n_gateways++] = line;
            status->gateways_up += line->state == WARREN__STATUS__STATE__UP;
            status->connections += line->connections;
            status->players += line->players;
        }
    }
}

void status_on_reply(job_t *job, Warren__AdminReply *reply)
{
    static const Warren__Status__Etcd etcd_states[] = {
        [RECORD_EMBEDDED] = WARREN__STATUS__ETCD__NONE,
        [RECORD_CUT_OFF] = WARREN__STATUS__ETCD__CUT_OFF,
        [RECORD_IN_TOUCH] = WARREN__STATUS__ETCD__IN_TOUCH,
    };
    const desk_t *desk = job->desk;
    survey_t survey = {.directory = desk->directory, .arena = desk->scratch, .stats = reply->stats};
    survey.nodes = directory_nodes(survey.directory, survey.arena, &survey.node_count);
    directory_visit_placements(survey.directory, count_placement, &survey);

    Warren__Status status = WARREN__STATUS__INIT;
    status.world = (char *)directory_world_name(desk->directory);
    status.seen_from = desk->address;
    status.etcd = etcd_states[directory_record_state(desk->directory)];
    list_shards(&survey, &status);
    list_gateways(&survey, &status);
    if (job->request->body_case == WARREN__ADMIN_REQUEST__BODY_ACTIVITY) {
        status.stats = reply->stats;
    }
    Warren__AdminReply whole = WARREN__ADMIN_REPLY__INIT;
    whole.body_case = WARREN__ADMIN_REPLY__BODY_STATUS;
    whole.status = &status;
    job_finish(job, &whole);
}
