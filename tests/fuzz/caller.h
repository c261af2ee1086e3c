/* One connection to a stage, through a real link and protocol. Its socket is one end of a pair,
 * so no port is opened. */
#pragma once

#include "gateway/listener.h"
#include "tests/support/stage.h"

/* The stage that the targets play on. It has no timeouts by the real clock, and no chance. */
stage_t *caller_new_stage(void);

typedef struct {
    const service_t *service;
    bool is_from_proxy;
    size_t piece_bytes;  /* The input is cut into reads of this size. */
    const char *opening; /* Sent before the input. May be NULL. */
} call_t;

/* Sends the input through the stage's second gateway, ends it, and asserts that the server then
 * closes the connection. Returns all that the server sent. The caller owns it. */
GString *caller_call(stage_t *stage, const call_t *call, const uint8_t *input, size_t size);
