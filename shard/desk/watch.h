/* The order `watch`: one read of the gateways' journals and the desk's own. */
#pragma once

#include "shard/desk/job.h"

void watch_start(job_t *job);
void watch_on_reply(job_t *job, Warren__AdminReply *reply);
