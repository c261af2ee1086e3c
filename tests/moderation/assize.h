/* The isle on a stage, with Ada at one gateway and Bo at the other. */
#pragma once

#include "tests/support/puppet.h"
#include "tests/support/suite.h"

typedef struct {
    stage_t *stage;
    puppet_t *ada;
    puppet_t *bo;
    json_t *reply; /* The last to assize_order. */
} assize_t;

extern assize_t assize;

void assize_open(void);
void assize_close(void);

/* Gives an admin command as the operator, and asserts the reply's code. Returns the reply as
 * compact JSON, until the next call. */
const char *assize_order(const char *code, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Types a line, asserts the reply's code, and returns what was read. */
const char *assize_expect(puppet_t *puppet, Warren__Code code, const char *line);

/* Types a login on a new connection from `peer`. */
puppet_t *assize_knock(const char *peer, const char *line);

/* Until stage_release, no gateway hears from a desk. */
void assize_lose_orders_to_gateways(void);
