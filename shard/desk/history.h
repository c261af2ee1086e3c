/* The order that gathers an item's history from the stores. */
#pragma once

#include "shard/desk/job.h"

void history_start(job_t *job);
void history_on_reply(job_t *job, Warren__AdminReply *reply);
