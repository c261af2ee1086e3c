/* The orders that change placements: `move room`, `move zone`, `drain` and `rebalance`. */
#pragma once

#include "shard/desk/job.h"

void moves_start(job_t *job);
void moves_on_reply(job_t *job, Warren__AdminReply *reply);
