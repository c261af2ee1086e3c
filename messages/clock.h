/* The time, for shells to pass to pure logic. */
#pragma once

#include <stdint.h>

/* Unix time as of the first call, plus the time since. It never steps, whatever happens to the
 * system's clock. Safe on any thread. */
int64_t clock_now_ms(void);
