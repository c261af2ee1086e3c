/* Counts the work that a run does, so that a test can tell when some kind of it stops. */
#pragma once

#include "tests/simulator/truth.h"
#include "tests/simulator/verbs.h"

/* An actor's rows in one shard's file have changed. `before` may be NULL. */
void coverage_note_rows(sim_t *sim, uint32_t shard, const Warren__Rows *before,
                        const Warren__Rows *after, const char *address);

/* Once for each gateway that is told of it. */
void coverage_note_occurrence(sim_t *sim, const Warren__Occurrence *occurrence);

void coverage_note_reply(sim_t *sim, const sim_verb_t *verb, const Warren__Reply *reply);
