/* The receiving half of a bridge, with no thread and no connection. It is shard 0 of epoch 1, and
 * what it lets through goes to the stations of a stage. */
#pragma once

#include "cluster/bridge/admission.h"
#include "tests/fuzz/cue.h"
#include "tests/support/stage.h"

extern const node_identity_t PORT_IDENTITY;

typedef struct port port_t;

port_t *port_new(stage_t *stage);
void port_free(port_t *port);

void port_take_request(port_t *port, const cue_t *request);
void port_take_piece(port_t *port, const cue_t *header, const cue_t *piece);
