/* The result of a chaos run, for people and for programs. */
#pragma once

#include "cli/chaos/trial.h"

typedef struct {
    const trial_plan_t *plan;
    const trial_result_t *result;
    const GError *error; /* Why the run did not get to its end, or NULL. */
    bool is_folder_kept;
} verdict_sheet_t;

/* Whether the bots, the nodes or the audit showed anything wrong. */
bool verdict_has_findings(const trial_result_t *result);

void verdict_print(const verdict_sheet_t *sheet);
void verdict_print_json(const verdict_sheet_t *sheet);
