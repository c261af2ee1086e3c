/* Commands whose outcome a test is sure of. */
#pragma once

#include "tests/support/puppet.h"

/* Asserts that the line succeeds, and returns what the player read. */
const char *play_ok(puppet_t *player, const char *line);

/* Asserts that the line fails, and that the player reads `reason`. */
void play_refused(puppet_t *player, const char *line, const char *reason);
