/* Worlds written in a test, loaded or refused. */
#pragma once

#include "content/world.h"

/* Fails the test if `text` has a problem. */
world_t *loading_accept(const char *text);

/* Asserts that `text`, as the file w.yaml, has one problem, with a line, and that it holds
 * `expected`. */
void loading_refuse(const char *text, const char *expected);

typedef struct {
    const char *text;
    const char *problem;
} mistake_t;

/* Refuses each mistake, in place of the `@` in `frame`, and with `known` after it. */
void loading_refuse_each(const char *known, const char *frame, const mistake_t *mistakes,
                         size_t count);
