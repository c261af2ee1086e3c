/* One point of the dashboard's charts, from two readings of the counters. */
#pragma once

#include "messages/admin.pb-c.h"

#include <jansson.h>

/* Gives `shards` and `gateways`, each an object by name of those that answered. Rates are a second,
 * and are left out for a node that has restarted or is not in `before`, which may be NULL. The
 * caller owns the result. */
json_t *rates_between(const Warren__Stats *before, const Warren__Stats *after, int64_t elapsed_ms);
