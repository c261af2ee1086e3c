/* What the tests of trades and keepsakes share. */
#pragma once

#include "tests/support/puppet.h"

/* Each asserts how the command ends, and that the player reads `words`. */
void counter_works(puppet_t *player, const char *command, const char *words);
void counter_refuses(puppet_t *player, const char *command, const char *words);

/* Has a command reach the room twice, under one id. */
void counter_repeat(puppet_t *player, const char *command);

/* Types a command, which may be NULL, and lets that much time pass, but lets no answer out. Then
 * crashes, before or after the commit, and audits. The players must connect again. */
void counter_crash(puppet_t *player, const char *command, int64_t wait_ms, bool commits);

/* A stage for `world` with its first `old` replaced. */
stage_t *counter_stage(const char *world, const char *old, const char *replacement);
