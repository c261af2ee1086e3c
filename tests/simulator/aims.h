/* Crashes at the moments that chance would seldom find. A furnished run lies in wait for one kind:
 * a phase of a teleport, a trade, a box, a rental or a placing. */
#pragma once

#include "tests/simulator/bots.h"

/* Runs whose `turn`s follow each other go through all the kinds. */
void aims_choose(sim_t *sim, uint32_t turn);

/* These two may doom a shard. After a commit, it dies before it has told anybody. */
void aims_note_typing(const connection_t *connection, const sim_verb_t *verb);
void aims_note_commit(sim_t *sim, unsigned shard, bool has_opened_a_box);

/* Counts what a crash interrupts, whether or not it was aimed. */
void aims_note_crash(sim_t *sim, const sim_process_t *process);
