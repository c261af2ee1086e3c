/* A player on a stage. It reads what a telnet client would, less the prompts. The stage owns it. */
#pragma once

#include "cli/test/stage.h"

typedef struct {
    stage_t *stage;
    session_t *session; /* NULL once the connection has ended. */
    char *name;
    char *token;
    uint64_t last_sent;
    uint64_t last_handled; /* As the Welcome said. */
    unsigned replies;
    Warren__Code code; /* Of the last reply. */
    size_t audience;   /* Of the last message. */
    GString *unread;
    char *read;
} puppet_t;

/* Opens a connection to a gateway, and reads the greeting. */
puppet_t *puppet_open(stage_t *stage, size_t gateway);
puppet_t *puppet_open_from(stage_t *stage, size_t gateway, const char *peer);

/* These send on a connection that has not ended, and let nothing happen yet. */
void puppet_request(puppet_t *puppet, const Warren__Request *request);
void puppet_request_line(puppet_t *puppet, const char *line);

/* What has come since the last read. It lasts until the next. */
const char *puppet_read(puppet_t *puppet);

/* The link breaks. */
void puppet_drop(puppet_t *puppet);

/* For the stage. */
switchboard_hooks_t puppet_hooks(void);
void puppet_free(puppet_t *puppet);
