/* The `probe` order: it sends probes along the rooms' exits, and counts them back in.
 *
 * A probe comes back to the desk after each leg of its journey, so none outlives its job for long.
 */
#pragma once

#include "shard/desk/job.h"

void probes_start(job_t *job);

/* Takes a probe that has the job's ticket. `room` is the address that it came back from. */
void probes_on_return(job_t *job, const char *room, const Warren__Probe *probe);
