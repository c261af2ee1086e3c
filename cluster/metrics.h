/* Serves `/metrics` for Prometheus, on a port and a thread of its own. Each scrape asks the
 * process's workers, stores and gateways for their counters. */
#pragma once

#include "cluster/bridge.h"

typedef struct metrics metrics_t;

/* `bind_to` is HOST:PORT, with port 0 for a free one. Borrows the directory and the bridge. It may
 * start before the stations do. */
metrics_t *metrics_start(const char *bind_to, directory_t *directory, const bridge_t *bridge,
                         GError **error);

/* HOST:PORT, as bound. */
const char *metrics_address(const metrics_t *metrics);

/* It may be NULL. */
void metrics_stop(metrics_t *metrics);
