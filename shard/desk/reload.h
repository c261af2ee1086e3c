/* The order `reload`, as its leader sees it.
 *
 * 1. The desk of every process reads and checks its own copy of the files.
 * 2. If all are sound and have one digest, each desk makes the new world its process's.
 * 3. Each worker is asked until all its rooms have taken that world up.
 *
 * Nothing changes anywhere before step 2, and nothing is undone after it. */
#pragma once

#include "shard/desk/job.h"

void reload_start(job_t *job);
void reload_on_reply(job_t *job, Warren__AdminReply *reply);
