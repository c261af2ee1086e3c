/* A player on a stage. It reads what a telnet client would, less the prompts. The stage owns it. */
#pragma once

#include "tests/support/stage.h"

typedef struct {
    stage_t *stage;
    session_t *session; /* NULL once the connection has ended. */
    char *name;
    char *token;
    uint64_t last_sent;
    uint64_t last_handled; /* As the Welcome said. */
    unsigned replies;
    Warren__Code code; /* Of the last reply. */
    GString *unread;
    char *read;
} puppet_t;

/* Opens a connection to a gateway, and reads the greeting. */
puppet_t *puppet_open(stage_t *stage, size_t gateway);

/* These open a connection, log in with the password "pw", and assert that it worked. What the
 * login showed is in `read`. */
puppet_t *puppet_create(stage_t *stage, const char *name);
puppet_t *puppet_create_at(stage_t *stage, size_t gateway, const char *name);
puppet_t *puppet_connect(stage_t *stage, const char *name);

/* Tries the token of `old` on a new connection, whose request ids go on from `old`'s. */
puppet_t *puppet_resume(const puppet_t *old);

/* Sends a line, and lets nothing happen yet. */
void puppet_type(puppet_t *puppet, const char *format, ...) G_GNUC_PRINTF(2, 3);
void puppet_send(puppet_t *puppet, const Warren__Request *request);

/* Lets time pass until the puppet has had `replies` in all, and returns what it read. */
const char *puppet_await(puppet_t *puppet, unsigned replies);

/* Sends a line and awaits its reply. */
const char *puppet_do(puppet_t *puppet, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What has come since the last read. It lasts until the next. */
const char *puppet_read(puppet_t *puppet);

/* The link breaks. */
void puppet_drop(puppet_t *puppet);

/* For the stage. */
switchboard_hooks_t puppet_hooks(void);
void puppet_free(puppet_t *puppet);
