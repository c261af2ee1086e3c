#include "tests/server/fixture.h"

#include "tests/support/isle.h"

scratch_t *scratch;
const char *world;
const char *data;

void fixture_set_up(void)
{
    scratch = scratch_new();
    world = scratch_write(scratch, "isle.yaml", ISLE);
    data = scratch_path(scratch, "data");
}

void fixture_tear_down(void)
{
    scratch_free(scratch);
}
