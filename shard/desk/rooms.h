/* The order `rooms`, which the desk answers from the world's files and the directory. */
#pragma once

#include "shard/desk/job.h"

void rooms_start(job_t *job);
