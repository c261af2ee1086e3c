/* The dashboard's HTTP server. Each connection has a thread, so a long command holds up no other
 * request. docs/dashboard.md describes what it answers. */
#pragma once

#include "cli/admin/dashboard/sampler.h"
#include "messages/endpoint.h"

typedef struct site site_t;

/* Borrows `token` and `sampler`. A port of 0 in `endpoint` becomes the one that it got. */
site_t *site_start(endpoint_t *endpoint, const char *token, sampler_t *sampler, GError **error);

/* Joins its threads and frees it. Have the sampler stop first, which ends their waits. */
void site_stop(site_t *site);
