/* A worker's writes on their way to the disk, and the output that waits behind them.
 *
 * All that a worker's actors change in one turn is one numbered Write. Output that follows from
 * a change is held under that number, and leaves when the store reports it committed. */
#pragma once

#include "actors/step.h"
#include "cluster/directory.h"
#include "messages/postbag.h"

typedef struct commit_gate commit_gate_t;

/* Borrows all its arguments. */
commit_gate_t *commit_gate_new(const char *worker, const char *store, const directory_t *directory,
                               postbag_t *outgoing);
void commit_gate_free(commit_gate_t *gate);

/* Adds an actor's rows to this turn's write, and returns the write's number. */
uint64_t commit_gate_write(commit_gate_t *gate, const char *actor, const GByteArray *rows);

/* Adds the directory's roster to this turn's write. */
void commit_gate_write_roster(commit_gate_t *gate);

/* Sends the envelope once write `number` is committed, which may be now. */
void commit_gate_send_after(commit_gate_t *gate, uint64_t number, const packed_t *envelope);

/* Sends this turn's write, if there is one. */
void commit_gate_end_turn(commit_gate_t *gate);

void commit_gate_on_committed(commit_gate_t *gate, uint64_t number);
bool commit_gate_is_committed(const commit_gate_t *gate, uint64_t number);

/* Writes and held output together. Zero once everything is committed. */
size_t commit_gate_waiting_bytes(const commit_gate_t *gate);
