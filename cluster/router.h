/* The routes that one station has lately used, so that it need not take the directory's lock for
 * each envelope. It forgets them all whenever the directory changes.
 *
 * Threads: a router belongs to one thread at a time. */
#pragma once

#include "cluster/directory.h"

typedef struct router router_t;

/* Borrows `directory`. */
router_t *router_new(const directory_t *directory);
void router_free(router_t *router);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(router_t, router_free)

/* The same answer as directory_route. */
const char *router_route(router_t *router, const char *address);
