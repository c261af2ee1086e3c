/* An operator's probe, passing through. It changes nothing, and nobody sees it. */
#pragma once

#include "actors/room/room.h"

enum {
    PROBE_LEG_HOPS_MAX = 1000
}; /* Then it goes back to its desk. */

/* Sends it on by one of the exits, open or not, or else back to its desk. */
void probe_pass_on(const room_t *room, const Warren__Probe *probe, step_t *step);
