/* One chaos run, from starting its cluster to auditing it. trial.c has the order of its steps. */
#pragma once

#include "cli/chaos/havoc.h"
#include "cli/chaos/judge.h"
#include "cli/chaos/mover.h"
#include "cli/load/survey.h"
#include "cli/load/tally.h"
#include "storage/audit.h"

enum {
    TRIAL_TICK_MS = 10,
    /* For nodes to start or stop, bots to be answered, or the desk to answer, with no faults. */
    TRIAL_PATIENCE_MS = 60000,
};

typedef struct {
    const world_t *world;
    nodes_plan_t cluster;
    uint32_t players;
    uint32_t kills;
    uint32_t seed;
    int64_t duration_ms;
    int stop_signals; /* The run is abandoned once this descriptor can be read. */
} trial_plan_t;

typedef struct {
    havoc_counts_t faults;
    mover_counts_t orders;
    judge_counts_t judged;
    uint64_t handoffs;
    fights_t fights;
    travels_t travels;
    uint64_t resumes;
    uint64_t not_back;
    findings_t *findings;
    audit_report_t *audit; /* NULL if the run did not get that far. */
    bool has_played;
    bool is_interrupted;
} trial_result_t;

void trial_result_clear(trial_result_t *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trial_result_t, trial_result_clear)

/* Prints progress on stderr, and leaves no process. False if it could not get to the end, when
 * `result` has what was found until then. Call bus_start_up first. */
bool trial_run(const trial_plan_t *plan, trial_result_t *result, GError **error);

/* The rest is for the steps. */

typedef struct {
    const trial_plan_t *plan;
    trial_result_t *result;
    nodes_t *nodes;
    judge_t *judge;
    survey_t *survey;
    const Warren__BotLogin *logins;
    guint findings_shown;
} trial_t;

/* Waits up to `wait_ms`, tends the nodes and shows new findings. False if it is to stop. */
bool trial_tend(trial_t *trial, int wait_ms, GError **error);
