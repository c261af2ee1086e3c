/* What tests of a real server start from: the isle as a file, and a path for its data. */
#pragma once

#include "tests/support/scratch.h"

extern scratch_t *scratch;
extern const char *world;
extern const char *data;

void fixture_set_up(void);
void fixture_tear_down(void);
