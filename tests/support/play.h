/* What tests often have a puppet do. */
#pragma once

#include "tests/support/puppet.h"

/* Asserts that the line succeeds, and returns what the player read. */
const char *play_ok(puppet_t *player, const char *line);

/* Asserts that the line fails, and that the player reads `reason`. */
void play_refused(puppet_t *player, const char *line, const char *reason);

/* Asserts that the line succeeds, and returns the room's Reply as JSON. It replaces the filter. */
json_t *play_for_reply(puppet_t *player, const char *line);

/* What the player reads in that time. */
const char *play_wait(puppet_t *player, int64_t ms);
