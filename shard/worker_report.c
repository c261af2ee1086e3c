#include "messages/address.h"
#include "shard/worker_state.h"

static void add_stats(Warren__WorkerStats *stats, const resident_t *resident)
{
    stats->queued += resident->inbox.count;
    stats->leaving += resident_is_leaving(resident);
    if (resident->actor == NULL) {
        return;
    }
    stats->rooms_loaded += address_is_counted_room(resident->address);
    stats->mail_pending += post_pending(resident->post);
    if (resident->kind->count_players != NULL) {
        stats->players += resident->kind->count_players(resident->actor);
    }
}

static Warren__Stats *gather_stats(worker_t *worker, step_t *step)
{
    Warren__WorkerStats *own = step_new(step, &warren__worker_stats__descriptor);
    own->shard = worker->options.shard;
    own->worker = worker->index;
    own->steps = worker->house.steps;
    own->refused = worker->refused;
    own->handoffs = worker->house.handoffs;
    own->uncommitted_bytes = commit_gate_waiting_bytes(worker->house.gate);
    for (GTreeNode *node = g_tree_node_first(worker->by_address); node != NULL;
         node = g_tree_node_next(node)) {
        add_stats(own, g_tree_node_value(node));
    }
    Warren__Stats *stats = step_new(step, &warren__stats__descriptor);
    stats->workers = step_list(step, 1);
    stats->workers[stats->n_workers++] = own;
    return stats;
}

static Warren__Loads *gather_loads(worker_t *worker, step_t *step, int64_t now_ms)
{
    Warren__Loads *loads = step_new(step, &warren__loads__descriptor);
    loads->actors = step_list(step, g_hash_table_size(worker->residents));
    for (GTreeNode *node = g_tree_node_first(worker->by_address); node != NULL;
         node = g_tree_node_next(node)) {
        resident_t *resident = g_tree_node_value(node);
        Warren__ActorLoad *line = step_new(step, &warren__actor_load__descriptor);
        line->address = (char *)resident->address;
        line->load = resident_recent_load(resident, now_ms);
        if (line->load > 0) {
            loads->actors[loads->n_actors++] = line;
        }
    }
    return loads;
}

static Warren__RecentWork *gather_recent_work(worker_t *worker, step_t *step, int64_t now_ms)
{
    if (worker->stopwatch == NULL) {
        worker->stopwatch = stopwatch_new(now_ms);
    }
    return stopwatch_report(worker->stopwatch, worker->residents, step, now_ms);
}

void worker_report(worker_t *worker, const char *desk, const Warren__AdminRequest *request,
                   int64_t now_ms)
{
    step_t *step = &worker->house.step;
    Warren__AdminReply reply = WARREN__ADMIN_REPLY__INIT;
    if (request->body_case == WARREN__ADMIN_REQUEST__BODY_LOADS) {
        reply.body_case = WARREN__ADMIN_REPLY__BODY_LOADS;
        reply.loads = gather_loads(worker, step, now_ms);
    } else if (request->body_case == WARREN__ADMIN_REQUEST__BODY_RELOAD_STEP) {
        reply.body_case = WARREN__ADMIN_REPLY__BODY_READINGS;
        reply.readings = worker_report_reload(worker, step);
    } else {
        reply.body_case = WARREN__ADMIN_REPLY__BODY_STATS;
        reply.stats = gather_stats(worker, step);
        if (request->body_case == WARREN__ADMIN_REQUEST__BODY_ACTIVITY) {
            reply.stats->workers[0]->recent = gather_recent_work(worker, step, now_ms);
        }
    }
    step->self = worker->mailbox;
    step_report(step, desk, request->id, &reply);
    household_end_step(&worker->house, 0);
}
