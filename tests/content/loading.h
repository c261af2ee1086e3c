/* Worlds written in a test, loaded or refused. */
#pragma once

#include "content/world.h"

/* Fails the test if `text` has a problem. */
world_t *loading_accept(const char *text);

/* Asserts that `text`, as the file w.yaml, has one problem, with a line, and that it holds
 * `expected`. */
void loading_refuse(const char *text, const char *expected);
