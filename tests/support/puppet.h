/* Puppets for tests: what goes wrong is a failed assertion. */
#pragma once

#include "cli/test/puppet.h"
#include "tests/support/stage.h"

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
