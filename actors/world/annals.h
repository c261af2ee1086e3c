/* The world actor's log of admin actions. Each entry is a row of its own. */
#pragma once

#include "actors/step.h"

enum {
    /* Refusals have a limit of their own, so that no flood of them pushes out what was done. */
    ANNALS_ENTRIES_MAX = 50000,
    ANNALS_REFUSALS_MAX = 10000,
    ANNALS_KEPT_DAYS = 365,
};

typedef struct annals annals_t;

annals_t *annals_load(const Warren__Rows *rows);
void annals_free(annals_t *annals);

/* Adds an entry durably, or gives one that it has its outcome. Repeats change nothing. */
void annals_enter(annals_t *annals, const Warren__AdminLogEntry *entry, step_t *step);

/* Forgets the entries that are past the limits. */
void annals_prune(annals_t *annals, step_t *step);
int64_t annals_deadline_ms(const annals_t *annals);

/* Answers the admin request `log` of the desk at `desk`. */
void annals_report(const annals_t *annals, const char *desk, const Warren__AdminRequest *request,
                   step_t *step);
