/* What comes before an order starts: whether a member of staff may give it, and its entry in the
 * admin log. Roles are asked of the accounts each time, so a demotion acts at once. */
#pragma once

#include "messages/admin.pb-c.h"

#include <stdbool.h>

typedef struct job job_t;

typedef struct {
    Warren__Staff__Rank rank; /* The caller's, once it is known. */
    bool is_logged;
    uint64_t log_key;
    int64_t given_at_ms;
    void (*proceed)(job_t *job);
} clearance_t;

/* Calls `proceed`, now or later, or fails the job. */
void clearance_begin(job_t *job, void (*proceed)(job_t *job));

/* The member of staff or the operating system's user, and what they used. */
const char *clearance_who(const job_t *job);
const char *clearance_tool(const job_t *job);
