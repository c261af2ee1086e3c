/* The desk's order for the steps in backup.proto. */
#pragma once

#include "shard/desk/job.h"

void backup_start(job_t *job);
void backup_on_reply(job_t *job, Warren__AdminReply *reply);
