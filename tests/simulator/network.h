/* The bus. Within a process it is faultless; between two, anything can happen to an envelope. */
#pragma once

#include "tests/simulator/process.h"

/* Empties the station's postbag onto the bus. */
void network_send_all(seat_t *sender);

/* Hands an envelope to one of the process's stations, now. */
void network_hand_over(seat_t *seat, const Warren__Envelope *envelope);

bool network_is_cut(const sim_t *sim, const sim_process_t *from, const sim_process_t *to);
