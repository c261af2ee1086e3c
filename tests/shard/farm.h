/* A small world with creatures, for tests of the operator's commands. */
#pragma once

#include "tests/support/stage.h"

/* The yard and the barn are on shard 0, and the wood on shard 1. */
extern const char FARM[];

/* Runs a command that must succeed, and returns the reply's `body`. The caller owns it. */
json_t *farm_ask(stage_t *stage, const char *body, const char *command);

/* Runs a command, and asserts its code and a part of its message, which may be NULL. */
void farm_expect(stage_t *stage, const char *command, const char *code, const char *message);

/* The text at `key`, which must be there. */
const char *farm_text(const json_t *object, const char *key);

/* The first row of `table` that has `value` at `key`, which must be there. */
const json_t *farm_row(const json_t *object, const char *table, const char *key, const char *value);
