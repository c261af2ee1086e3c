/* What a worker keeps for all its rooms' scripts. None of it bears on what they do. */
#pragma once

#include "actors/step.h"
#include "content/lua/sandbox.h"

struct scripts {
    sandbox_t *sandbox;
    uint64_t calls;
    uint64_t instructions;  /* Of all calls so far. */
    GHashTable *complaints; /* By `file:line`. */
};

/* Logs a failure, but at most one a minute for each line. `message` starts with `file:line: `. */
void engine_log(const step_t *step, const char *room_id, const char *message);
