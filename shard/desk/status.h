/* The order `status`: the directory's view of the cluster, with the counters of all who answer. */
#pragma once

#include "shard/desk/job.h"

void status_start(job_t *job);
void status_start_with_activity(job_t *job);
void status_on_reply(job_t *job, Warren__AdminReply *reply);
