/* `warren admin dashboard`: a web page on loopback that shows and steers a running world.
 *
 *   site.c     HTTP: the page's files and the two calls of its API
 *   guard.c    who may ask
 *   sampler.c  asks the bus for figures each second, and keeps a history
 *   rates.c    turns counters into rates
 *   relay.c    passes one command from the page to the bus
 *   page/      what the browser runs */
#pragma once

#include "cli/admin_target.h"

/* Serves until SIGINT or SIGTERM, and returns the exit status. `address` may be NULL. */
int admin_dashboard(const admin_target_t *target, const char *address, bool as_json);
