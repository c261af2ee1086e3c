/* An operator who keeps moving rooms and players about. A new command is a row in operator.c. */
#pragma once

#include "messages/admin.pb-c.h"
#include "tests/simulator/sim.h"

#define OPERATOR_ADDRESS "client:00"

typedef struct operator_desk operator_t;

/* Free it with g_free. */
operator_t *operator_new(sim_t *sim);

void operator_on_reply(sim_t *sim, const Warren__AdminReply *reply);

/* For when the faults have stopped. `room` is an id. */
void operator_teleport(sim_t *sim, const char *player, const char *room);
