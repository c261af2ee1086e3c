#include "cli/chaos/trial.h"

#include "cli/chaos/inspection.h"
#include "cli/chaos/play.h"
#include "cli/load/enlist.h"
#include "cli/load/seating.h"
#include "messages/clock.h"
#include "messages/errors.h"

#include <poll.h>
#include <stdio.h>

bool trial_tend(trial_t *trial, int wait_ms, GError **error)
{
    struct pollfd stop = {.fd = trial->plan->stop_signals, .events = POLLIN};
    if (poll(&stop, 1, wait_ms) > 0) {
        trial->result->is_interrupted = true;
        return FAIL(error, "interrupted");
    }
    nodes_tend(trial->nodes, clock_now_ms());
    const GPtrArray *lines = trial->result->findings->lines;
    while (trial->findings_shown < lines->len) {
        fprintf(stderr, "%s\n", (const char *)lines->pdata[trial->findings_shown++]);
    }
    return true;
}

/* Tends the nodes until `find_laggard` finds none. */
static bool await_nodes(trial_t *trial, const char *(*find_laggard)(const nodes_t *nodes),
                        const char *verb, GError **error)
{
    int64_t deadline_ms = clock_now_ms() + TRIAL_PATIENCE_MS;
    for (const char *laggard; (laggard = find_laggard(trial->nodes)) != NULL;) {
        if (!trial->result->has_played && trial->result->findings->total > 0) {
            return FAIL(error, "the cluster did not start");
        }
        if (clock_now_ms() >= deadline_ms) {
            findings_add(trial->result->findings, FINDING_OTHER, "%s did not %s within %d s",
                         laggard, verb, TRIAL_PATIENCE_MS / 1000);
            return FAIL(error, "the cluster did not %s", verb);
        }
        if (!trial_tend(trial, TRIAL_TICK_MS, error)) {
            return false;
        }
    }
    return true;
}

static bool start_cluster(trial_t *trial, GError **error)
{
    const nodes_plan_t *cluster = &trial->plan->cluster;
    fprintf(stderr, "starting etcd, %u shards and %u gateways in %s, with seed %u\n",
            cluster->shards, cluster->gateways, cluster->folder, trial->plan->seed);
    trial->nodes = nodes_new(cluster, trial->result->findings, error);
    return trial->nodes != NULL && await_nodes(trial, nodes_find_unready, "start", error);
}

static bool place_bots(trial_t *trial, GError **error)
{
    fprintf(stderr, "placing %u players\n", trial->plan->players);
    g_autoptr(admin_client_t) admin = admin_client_connect_to(nodes_target(trial->nodes), error);
    trial->survey = admin != NULL ? survey_take(admin, error) : NULL;
    if (trial->survey == NULL) {
        return false;
    }
    scenario_t scenario = play_scenario();
    g_autoptr(GPtrArray) seats = seating_plan(trial->survey->rooms, &scenario, trial->plan->players,
                                              scenario.per_room, error);
    trial->logins = seats != NULL ? enlist_bots(admin, seats, trial->survey->arena, error) : NULL;
    return trial->logins != NULL;
}

static bool stop_and_audit(trial_t *trial, GError **error)
{
    fputs("stopping the cluster, and auditing it\n", stderr);
    nodes_stop(trial->nodes);
    if (!await_nodes(trial, nodes_find_running, "stop", error)) {
        return false;
    }
    const char *folders[] = {nodes_data_folder(trial->nodes), NULL};
    trial->result->audit = audit_folders(folders, error);
    return trial->result->audit != NULL;
}

bool trial_run(const trial_plan_t *plan, trial_result_t *result, GError **error)
{
    *result = (trial_result_t){.findings = findings_new()};
    g_autoptr(judge_t) judge = judge_new(plan->world, result->findings, clock_now_ms);
    trial_t trial = {.plan = plan, .result = result, .judge = judge};
    bool ok = start_cluster(&trial, error) && place_bots(&trial, error) &&
              inspect_before_play(&trial, error) && play(&trial, error) &&
              inspect_after_play(&trial, error) && stop_and_audit(&trial, error);
    g_clear_pointer(&trial.nodes, nodes_free);
    survey_free(trial.survey);
    return ok;
}

void trial_result_clear(trial_result_t *result)
{
    g_clear_pointer(&result->findings, findings_free);
    g_clear_pointer(&result->audit, audit_report_free);
}
