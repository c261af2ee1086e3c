/* Checks what players are told, against the disks and against each other. */
#pragma once

#include "tests/simulator/bots.h"

typedef struct witness witness_t;

witness_t *witness_new(void);
void witness_free(witness_t *witness);

/* An envelope, as it leaves a station. */
void witness_overhear(sim_t *sim, const sim_process_t *sender, const Warren__Envelope *envelope);

void witness_welcome(connection_t *connection);
void witness_reply(connection_t *connection, const pending_t *request, const Warren__Reply *reply);
void witness_event(connection_t *connection, const Warren__Event *event);

/* At the end, each bot's picture of its room and belongings must be the truth. */
void witness_check_at_rest(sim_t *sim);
