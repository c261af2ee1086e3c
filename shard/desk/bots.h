/* The order `bot`, which puts one of `warren load`'s players in a room and gives its login. */
#pragma once

#include "shard/desk/job.h"

void bots_start(job_t *job);
void bots_on_reply(job_t *job, Warren__AdminReply *reply);
